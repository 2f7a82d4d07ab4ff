from playwright.sync_api import expect

from tests.browser.classes import running_class, teachers_path


def test_a_phone_writes_a_digit_opens_its_test_and_hands_in_a_view(visit, data_folder):
    with running_class(data_folder) as app:
        phone = visit("/class", on=app, phone=True)
        teacher = visit(teachers_path(data_folder), on=app)
        teacher.click("scene-handwriting")
        for name in ("write", "digit-pad", "send-digit"):
            expect(phone[name]).to_be_in_viewport(ratio=1)
        phone.swipe(phone.spot("digit-pad", 0.5, 0.2), phone.spot("digit-pad", 0.5, 0.8))
        phone.page.mouse.dblclick(*phone.spot("send-digit"))
        expect(phone["write"]).to_contain_text("Write a 1")
        expect(teacher["show-drawings"]).to_contain_text("(1)")
        expect(teacher["class-drawing"]).to_have_count(0)
        expect(teacher.click("show-drawings")["class-drawing"]).to_have_count(1)

        teacher.click("scene-luck")
        expect(phone["open-test"]).to_be_visible()
        phone["slider-k"].fill("8")
        k = phone["live-view"].get_attribute("data-k")
        phone.click("open-test")
        expect(phone.page.get_by_text(f"Your test error, at k = {k}")).to_be_visible()
        expect(teacher["luck-count"]).to_have_text("1")

        phone.open("/dating")
        expect(phone["hand-in"]).to_be_in_viewport(ratio=1)
        phone["slider-k"].fill("8")
        error = phone.text("error-rate")
        phone.click("hand-in")["hand-in-text"].fill("<b>Few</b> are wrong")
        phone["hand-in-text"].press("Enter")
        phone["hand-in-text"].press("Enter")
        expect(phone.settle()["hand-in"]).to_contain_text("✓ 1")
        teacher.click("panel-work").click("show-private")
        line = teacher.page.get_by_role("row").filter(has_text="<b>Few</b> are wrong")
        expect(line).to_contain_text(error)
        teacher["open-hand-in"].click()
        expect(teacher["error-rate"]).to_have_text(error)
