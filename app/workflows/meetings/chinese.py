"""The Chinese for what others get to read of a meeting: its document, its tasks and its notice."""

import re
from collections.abc import Iterable

from app.base.language import CHINESE, HAN, spoken
from app.protocol.minutes import Record

KANA = re.compile("[\u3041-\u30fa]")
SAMPLE_LINES = 300
WORDS = {
    "Minutes": "会议纪要",
    "Minutes: {}": "会议纪要：{}",
    "Tencent Docs": "腾讯文档",
    "**Date:** {}": "**日期：** {}",
    "**Participants:** {}": "**参会人：** {}",
    ", ": "、",
    "{} ({})": "{}（{}）",
    "not known": "不详",
    "Decisions": "决议",
    "Actions": "待办事项",
    "None.": "无。",
    "No.": "序号",
    "Action": "事项",
    "Owner": "负责人",
    "Due": "截止日期",
    "Task": "任务",
    "open": "待定",
    "Created": "已创建",
    "Not created": "未能创建",
    "May not have been created": "不确定是否已创建",
    "the owner may edit it": "负责人可编辑",
    "the owner may not edit it": "负责人无编辑权限",
    "edit rights not checked": "编辑权限未检查",
    "Tasks go to {}.": "任务创建于：{}。",
    "The notice was sent to {}.": "通知已发送至：{}。",
    "The notice could not be sent to {}.": "通知未能发送至：{}。",
    "The notice may not have reached {}.": "不确定通知是否已送达：{}。",
    "Shared material": "共享资料",
    "What was said": "发言原文",
    "Decision {}": "决议 {}",
    "Action {}": "待办 {}",
    "Notes": "备注",
    "{}: {}": "{}：{}",
    "; ": "；",
    "Sent for {} by Deskhand": "由 Deskhand 代 {} 发送",
    "No owner": "待定",
    "due {}": "截止 {}",
    "task not created": "任务未创建",
    "task not confirmed": "任务未确认",
    "No decisions or actions.": "无决议或待办。",
    "… and {} more": "……另有 {} 项",
    "… and {} more, {} without a task": "……另有 {} 项，其中 {} 项没有任务",
    "Shortened to fit. {} has the full minutes.": "篇幅有限，内容有删节。完整纪要请向 {} 索取。",
    "Meeting": "会议",
    "Said": "原话",
    "Organiser": "组织者",
    "Reference": "编号",
    "The project": "项目",
}
NOTES = {
    "The meeting's date is not known, so no deadline was counted from it.": "会议日期不详，因此未推算截止日期。",
    "The date {} can be {}, so the meeting's date is left open.": "日期 {0} 有多种读法，因此会议日期待定。",
    "The date {} is not complete, so the meeting's date is left open.": "日期 {} 不完整，因此会议日期待定。",
    "It was transcribed by machine, so names and figures may be misheard. Speakers are not told apart.": (
        "本记录由机器转写，姓名和数字可能有误，且未区分发言人。"
    ),
    "The recording from {} ({} min) was deleted, and is left out.": "{} 开始的录制（{} 分钟）已被删除，未计入。",
    "The recording from {} ({} min) is closed to you, and is left out.": "{} 开始的录制（{} 分钟）无权查看，未计入。",
    "The recording from {} ({} min) has no transcript, and is left out.": "{} 开始的录制（{} 分钟）没有转写，未计入。",
    "Only those who spoke are known as participants. {}": "未能取得参会名单，只列出了发言人。",
    "The link to the recording could not be had. {}": "未能取得录制链接。",
    "Left out, since the model quoted words that are not in the transcript: {}.": (
        "以下各项在转写中找不到原话，未列入：{}。"
    ),
    "Called off or replaced later in the meeting: {}.": "以下各项在会上已被取消或替代：{}。",
    "For speed, the built-in model read the {} of {} remarks that speak of plans, requests, dates or people, "
    "or close the meeting. A provider's model reads all of it.": (
        "为了速度，内置模型只读了 {1} 条发言中涉及计划、请求、日期、人员或收尾的 {0} 条。服务商的模型会通读全文。"
    ),
    "Only the last {} actions and decisions are listed.": "待办和决议各只列出最后 {} 项。",
    "This conversation is local only, so {} was not searched.": "本次对话仅限本机，因此未搜索{}。",
    "{} could not be searched, so links to documents may be missing. {}": "未能搜索{}，文档链接可能不全。{}",
    "{} was searched for only some of the documents named.": "只在{}中搜索了部分提到的文档。",
    "{} documents in {} fit “{}”, so none is linked.": "{1}中有 {0} 份文档符合“{2}”，因此未加链接。",
    "The project's members could not be looked up, so it was not checked who may edit its files.": (
        "未能查询项目成员，因此未检查文件的编辑权限。"
    ),
}
"""By the English of the card. One that is not here, such as a service's own words, stays as it is."""


def is_chinese(record: Record) -> bool:
    text = " ".join(line.text for line in record.lines[:SAMPLE_LINES])
    han = len(re.findall(HAN, text))
    return han > len(re.findall("[A-Za-z]+", text)) and han > 10 * len(KANA.findall(text))


def say(chinese: bool, words: str, *values: object) -> str:
    return (WORDS[words] if chinese else words).format(*values)


def shown(notes: Iterable[str]) -> list[str]:
    """Notes are kept in English, since the minutes follow the meeting's language and the views the person's."""
    return [*map(note if spoken() == CHINESE else str, notes)]


def note(english: str) -> str:
    for pattern, words in NOTES.items():
        if found := re.fullmatch("(.*?)".join(map(re.escape, pattern.split("{}"))), english, re.DOTALL):
            return words.format(*(WORDS.get(each, each) for each in found.groups()))
    return english
