"""The command's flags are checked as text: no test listens beyond loopback."""

import socket
from types import SimpleNamespace

import psutil
import pytest
from streamlit.web.cli import main_run

from knn_lab import classroom, cli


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
        (["--version"], 0, "KNN Lab 1."),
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


def pretend(monkeypatch, interfaces):
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in interfaces}
    entries = {
        name: [
            SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
            SimpleNamespace(family=socket.AF_INET, address=address),
        ]
        for name, address in interfaces.items()
    }
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(classroom.st, "get_option", {"server.address": "0.0.0.0"}.get)


def test_the_terminal_lists_the_rooms_network_first_with_a_code(monkeypatch, capsys):
    interfaces = {"lo": "127.0.0.1", "eth0": "169.254.0.9", "docker0": "172.17.0.1"}
    pretend(monkeypatch, interfaces | {"unplugged": "10.0.0.2", "Wi-Fi": "192.168.1.20"})
    assert classroom.addresses("0.0.0.0") == ["192.168.1.20", "172.17.0.1", "169.254.0.9"]
    classroom.announce()
    said = capsys.readouterr().out
    assert all(part in said for part in ("no password", "课堂模式", "http://192.168.1.20:", "█"))


def test_no_network_is_said(monkeypatch, capsys):
    pretend(monkeypatch, {"lo": "127.0.0.1"})
    classroom.announce()
    assert "on no network" in capsys.readouterr().out
