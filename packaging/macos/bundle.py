"""What macOS reads from Deskhand.app."""

import json
import shutil
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
IDENTIFIER = "app.deskhand.Deskhand"
OLDEST_SYSTEM = "14.0"
"""As NumPy's wheel asks."""
REASONS = {
    "NSMicrophoneUsageDescription": (
        "Deskhand listens while you dictate. Speech is recognised on this Mac.",
        "Deskhand 只在你听写时使用麦克风，语音在本机识别。",
    ),
    "NSAppleEventsUsageDescription": (
        "Deskhand lists and brings forward other windows when you ask it to.",
        "Deskhand 会按你的要求列出和切换其他窗口。",
    ),
    "NSLocalNetworkUsageDescription": (
        "Deskhand reaches the servers in your company that you have connected.",
        "Deskhand 需要访问你已连接的公司内部服务器。",
    ),
    **dict.fromkeys(
        (
            f"NS{place}UsageDescription"
            for place in ("DesktopFolder", "DocumentsFolder", "DownloadsFolder", "NetworkVolumes", "RemovableVolumes")
        ),
        ("Deskhand works with the files that you give it.", "Deskhand 需要处理你交给它的文件。"),
    ),
}
"""In English and Chinese. macOS ends a program that asks for a permission without one."""


def facts(version: str) -> dict[str, Any]:
    """Of `Info.plist`."""
    # As an alternate it is in Open With for every file, and is never the program that a double click opens.
    files = {"CFBundleTypeName": "Document", "CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate"}
    return {
        "CFBundleIdentifier": IDENTIFIER,
        "CFBundleName": "Deskhand",
        "CFBundleDisplayName": "Deskhand",
        "CFBundleShortVersionString": version,
        "CFBundleVersion": version,
        "CFBundleDevelopmentRegion": "en",
        "CFBundleLocalizations": ["en", "zh-Hans"],
        "CFBundleDocumentTypes": [{**files, "LSItemContentTypes": ["public.content", "public.data"]}],
        "LSApplicationCategoryType": "public.app-category.productivity",
        "LSMinimumSystemVersion": OLDEST_SYSTEM,
        "LSUIElement": True,  # it lives in the menu bar, not in the Dock
        "NSHighResolutionCapable": True,
        **{key: english for key, (english, _) in REASONS.items()},
    }


def complete(app: Path) -> Path:
    """Gives the folder of its resources."""
    resources = app / "Contents/Resources"
    (resources / "zh-Hans.lproj").mkdir()
    lines = [f"{key} = {json.dumps(chinese, ensure_ascii=False)};\n" for key, (_, chinese) in REASONS.items()]
    (resources / "zh-Hans.lproj/InfoPlist.strings").write_text("".join(lines), encoding="utf-8")
    shutil.copy(HERE / "uninstall", resources)
    return resources
