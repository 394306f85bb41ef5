"""An administrator who sets the rules of one installation."""

WHOM = "Ask the service desk."


class Administrator:
    def __init__(self, installation, folder):
        self.path = folder / "policy.toml"
        installation.environment["DESKHAND_POLICY"] = str(self.path)
        self.rules("[allow]")

    def rules(self, text):
        self.write(f'version = 1\ncontact = "the service desk"\n{text}\n')

    def forbid(self, tools=(), folders=()):
        self.rules(f"[forbid]\ntools = {list(tools)}\nfolders = {list(map(str, folders))}")

    def write(self, text):
        self.path.with_suffix(".new").write_text(text)
        self.path.with_suffix(".new").replace(self.path)


def denied(installation):
    """The tools of the audit lines that the policy refused."""
    return [it["tool"] for it in installation.audit() if it["outcome"] == "denied" and WHOM in it["detail"]]
