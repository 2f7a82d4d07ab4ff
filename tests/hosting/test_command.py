"""The command's flags are checked as text: no test listens beyond loopback."""

import io
import os
import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
from streamlit.web.cli import main_run

from knn_core import InputError, commands
from knn_lab.class_file import store
from knn_lab.server import cli, laptop, welcome


def settings(*arguments):
    run, *rest = cli.streamlit_command(list(arguments))
    assert run == "run"
    return main_run.make_context("run", rest).params


def test_flags_are_passed_on_and_the_address_is_left_alone():
    given = settings("--server.port", "9000", "--browser.serverAddress=lab.test")
    assert (given["server_port"], given["browser_serverAddress"]) == (9000, "lab.test")
    assert (given["server_address"], given["args"]) == (None, ())


def test_classroom_opens_every_interface_unless_one_is_named():
    assert settings("--classroom")["server_address"] == "0.0.0.0"
    named = settings("--server.address", "127.0.0.1", "--classroom")
    assert (named["server_address"], named["args"]) == ("127.0.0.1", ("--classroom",))


@pytest.mark.parametrize(
    ("arguments", "status", "text"),
    [
        (["--version"], 0, "KNN Lab 2."),
        (["--help"], 0, "--classroom"),
        (["data", "--help"], 0, "fetch"),
        (["clasroom"], 2, "unknown command: clasroom"),
    ],
)
def test_what_the_command_says(monkeypatch, capsys, arguments, status, text):
    monkeypatch.setattr("sys.argv", ["knn-lab", *arguments])
    with pytest.raises(SystemExit, match=str(status)):
        cli.main()
    assert text in "".join(capsys.readouterr())


def adapter(address, mask="255.255.255.0", mac="a4:83:e7:01:02:03", flags="up", received=1000):
    entries = [
        SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
        SimpleNamespace(family=socket.AF_INET, address=address, netmask=mask),
        *([SimpleNamespace(family=psutil.AF_LINK, address=mac)] if mac else []),
    ]
    return SimpleNamespace(entries=entries, flags=flags, isup=bool(flags), bytes_recv=received)


def pretend(monkeypatch, states):
    entries = {name: state.entries for name, state in states.items()}
    monkeypatch.setattr(psutil, "net_io_counters", lambda pernic: states)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    options = {"server.address": "0.0.0.0", "server.headless": True}
    monkeypatch.setattr(welcome.st, "get_option", options.get)
    monkeypatch.setattr(store, "in_use", True)
    monkeypatch.setattr(store, "teachers_key", lambda: "0f1e")


def test_the_terminal_lists_the_rooms_network_first_with_a_code(monkeypatch, capsys):
    interfaces = {
        "lo": adapter("127.0.0.1"),
        "eth0": adapter("169.254.0.9", "255.255.0.0"),
        "docker0": adapter("172.17.0.1", "255.255.0.0"),
        "unplugged": adapter("10.0.0.2", flags=""),
        "Wi-Fi": adapter("192.168.1.20"),
    }
    pretend(monkeypatch, interfaces)
    assert welcome.addresses("0.0.0.0") == ["192.168.1.20", "172.17.0.1", "169.254.0.9"]
    welcome.welcome()
    said = capsys.readouterr().out
    assert all(part in said for part in ("课堂", "http://192.168.1.20:", "█"))
    assert said.count("0f1e") == said.count("/class?key=0f1e\n") == 1


def test_no_network_is_said(monkeypatch, capsys):
    pretend(monkeypatch, {"lo": adapter("127.0.0.1")})
    welcome.welcome()
    assert "on no network" in capsys.readouterr().out


@pytest.mark.parametrize("room", ["192.168.1.20", "166.111.8.28"])
@pytest.mark.parametrize(
    "decoy",
    [
        {"address": "198.18.0.5"},
        {"address": "192.168.56.1"},
        {"address": "192.168.80.3", "mac": "00-50-56-C0-00-08"},
        {"address": "10.8.0.6", "flags": "up,pointopoint"},
        {"address": "10.8.0.6", "mac": None},
        {"address": "100.101.7.9", "mask": "255.255.255.255"},
    ],
)
def test_a_busy_virtual_adapter_comes_second_whatever_its_name(monkeypatch, room, decoy):
    pretend(monkeypatch, {"以太网": adapter(**decoy, received=10**9), "以太网 2": adapter(room)})
    assert welcome.addresses("0.0.0.0") == [room, decoy["address"]]


@pytest.mark.parametrize("code_page", ["cp1252", "cp936"])
def test_redirected_output_keeps_the_address(monkeypatch, code_page):
    pretend(monkeypatch, {"Wi-Fi": adapter("192.168.1.20")})
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), code_page))
    laptop.write_any_text()
    welcome.welcome()
    sys.stdout.seek(0)
    assert "http://192.168.1.20:" in sys.stdout.read()


@pytest.mark.parametrize("code_page", ["cp1252", "cp936"])
def test_the_data_command_names_any_folder_in_any_code_page(tmp_path, code_page):
    environment = {"PYTHONIOENCODING": code_page, "KNN_LAB_DATA": str(tmp_path / "数据ñ")}
    command = [sys.executable, "-m", "knn_lab", "data", "--help"]
    said = subprocess.check_output(command, cwd=commands.CLONE, env=os.environ | environment)
    assert b"KNN_LAB_DATA" in said


@pytest.mark.parametrize(
    ("clone", "environment", "system", "command"),
    [
        (False, "env", "linux", "knn-lab"),
        (True, "env", "linux", "python -m knn_lab"),
        (True, ".venv", "darwin", "python3 run.py"),
        (True, ".venv", "win32", "py run.py"),
    ],
)
def test_messages_give_the_users_command(
    monkeypatch, tmp_path, clone, environment, system, command
):
    if clone:
        (tmp_path / "run.py").touch()
    pretended = SimpleNamespace(prefix=tmp_path / environment, platform=system)
    monkeypatch.setattr(commands, "CLONE", tmp_path)
    monkeypatch.setattr(commands, "sys", pretended)
    assert f": {command} data add" in str(InputError("dating_not_installed", source="book"))
