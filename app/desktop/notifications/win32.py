"""Notifications on Windows: a toast, raised through Windows PowerShell."""

import sys
import winreg

from app.base.language import tr
from app.base.problem import Problem
from app.desktop.deadline import complaint, run

assert sys.platform == "win32"

# The text comes through the environment and goes into text nodes, so it is read neither as script nor as XML.
SCRIPT = "; ".join(
    (
        "$ErrorActionPreference = 'Stop'",
        "$toasts = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, "
        "ContentType = WindowsRuntime]",
        "$xml = $toasts::GetTemplateContent('ToastText02')",
        "$lines = $xml.GetElementsByTagName('text')",
        "[void]$lines.Item(0).AppendChild($xml.CreateTextNode([string]$env:DESKHAND_TITLE))",
        "[void]$lines.Item(1).AppendChild($xml.CreateTextNode([string]$env:DESKHAND_BODY))",
        "$toasts::CreateToastNotifier('Deskhand').Show([Windows.UI.Notifications.ToastNotification]::new($xml))",
    )
)


def show(title: str, body: str) -> None:
    # Windows drops the toasts of an application that it does not know.
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, r"Software\Classes\AppUserModelId\Deskhand") as key:
        winreg.SetValueEx(key, "DisplayName", 0, winreg.REG_SZ, "Deskhand")
    advice = tr("Allow Deskhand in Settings, under System, Notifications.")
    finished = run(
        ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", SCRIPT],
        20,
        tr("Windows did not show the notification in time. {advice}", advice=advice),
        variables={"DESKHAND_TITLE": title, "DESKHAND_BODY": body},
    )
    if finished.returncode:
        raise Problem(
            tr(
                "Windows did not show the notification ({finished}). {advice}",
                finished=complaint(finished),
                advice=advice,
            )
        )
