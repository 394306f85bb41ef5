from tests.support.model import call
from tests.support.policy import Administrator

LOCK = "Set by your company"


def test_the_window_shows_what_is_locked_and_follows_the_policy(deskhand, model, sit_down, tmp_path):
    admin = Administrator(deskhand, tmp_path)
    admin.rules(
        f'[models.firm]\nbase_url = "{model.url}"\nmodel = "firm"\nprice = {{ input = 1, output = 1 }}\n'
        "[allow]\nbuiltin = false\nconnectors = []\n"
        '[forbid]\ntools = ["screenshot"]\nfolders = ["**/Payroll"]\n[budgets.USD]\nmonth = 50'
    )
    seat = sit_down()
    seat.until(lambda: not seat.control("Capture the screen").isEnabled())
    model.script(call("read_file", path=str(deskhand.file("Payroll/pay.txt", "1"))), "I may not.")
    seat.send("What is paid?")
    seat.see("pay.txt. Ask the service desk.")
    seat.see("I may not.")
    seat.click("Models")
    seat.see(f"{LOCK}. At most 50 USD a month.")
    seat.control("Enter the key for firm")
    seat.until(lambda: not seat.control("Connect a provider").isEnabled())
    assert not seat.named("Remove firm") and seat.control("Model that answers").findData("builtin") == -1
    seat.window.go_to("Team")
    seat.turn_to("Agents")
    seat.press("New agent")
    seat.until(lambda: seat.control("Model").findText("firm") > 0)
    assert seat.control("Model").findText("Built-in model") == -1
    seat.click("Connectors")
    seat.until(lambda: seat.named(LOCK) and not seat.control("Add a connector").isEnabled())
    seat.click("Settings")
    seat.see("**/Payroll")
    seat.see("does not allow scripted")
    seat.press("Remove office")
    seat.agree("Remove")
    seat.until(lambda: "does not allow scripted" not in seat.text)

    seat.click("Chat")
    admin.write("version = 1\n[forbid")
    seat.see("does no work until your company's policy is mended. Ask the service desk.")
    seat.send("Hello")
    admin.rules(f'[models.firm]\nbase_url = "{model.url}"\nmodel = "firm"')
    seat.see("Done.")
    seat.until(lambda: not seat.named("Problem") and seat.control("Capture the screen").isEnabled())
