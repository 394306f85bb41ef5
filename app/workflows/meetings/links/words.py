"""The English and Chinese words by which a document's name is told from the rest of a sentence."""

import re


def _either(words: str) -> str:
    """A pattern. An English word stands alone, and a Chinese one may stand anywhere."""
    listed = sorted(words.split(), key=len, reverse=True)
    english = "|".join(each.replace("_", " ") for each in listed if each.isascii())
    patterns = [rf"(?<![a-z0-9])(?:{english})(?![a-z0-9])"] * bool(english) + [it for it in listed if not it.isascii()]
    return f"(?:{'|'.join(patterns)})"


SIMPLIFIED = str.maketrans(
    "電燈檔書報計劃畫規單紀記錄總結資說範協議冊問綱腳週細圖預線臺賬帳財標數據內"
    "條團隊門組戶終訂現與這個張該寫審閱評對譯傳補確認檢準備編發給佈轉調輸負責進"
    "參匯彙簽優製繼續討論處維護過禮後號應們儘盡裡裏煩來將請並從會遊載約簡試",
    "电灯档书报计划划规单纪记录总结资说范协议册问纲脚周细图预线台账账财标数据内"
    "条团队门组户终订现与这个张该写审阅评对译传补确认检准备编发给布转调输负责进"
    "参汇汇签优制继续讨论处维护过礼后号应们尽尽里里烦来将请并从会游载约简试",
)
"""Only the characters of the words below."""
FORMS = {
    "slides": "slide_deck slides slide deck presentation powerpoint pptx ppt odp 演示文稿 幻灯片 投影片",
    "sheet": "spreadsheets? sheets? smartsheet workbook excel xlsx xlsm xls csv ods 电子表格 试算表 表格 表",
    "": "documents? docs? docx files? pdf 文档 档案 文件 书",
}
"""They say what kind of file it is, and its title may well lack them."""
FORM_AT_END = {kind: re.compile(rf"{_either(words)}\W*$") for kind, words in FORMS.items()}
_COMMON = (
    "reports? plans? lists? notes minutes proposals? agenda summary templates? forms? specs? specifications? outline"
    " schedule timeline tracker guide guidelines brief memo letter invoice quote quotation estimate analysis review"
    " overview policy contracts? agreement checklist manual survey questionnaire log register matrix chart table"
    " description instructions paper statement calendar dashboard comparison diagram scorecard assessment roster script"
    " 报告 方案 计划 规划 清单 名单 列表 纪要 记录 总结 材料 资料 模板 说明 规范 合同 协议 手册 指南 制度 问卷 提纲"
    " 大纲 议程 文案 脚本 用例 周报 月报 日报 排期 明细 合约 简报 企划 单 稿 图"
)
"""Any office has many of each, so one of them alone names none."""
_SINGULAR = (
    "budget roadmap forecast handbook backlog faq prd requirements charter playbook runbook changelog brochure"
    " catalog catalogue newsletter whitepaper timesheet rota okrs? nda press_release"
    " 预算 路线图 白皮书 台账 年报 财报 标书 章程"
)
SINGULAR = re.compile(_either(_SINGULAR))
_NOUNS = " ".join([_COMMON, _SINGULAR, *FORMS.values()])
DOCUMENT = _either(_NOUNS)
COMMON = re.compile(_either(_COMMON))
PART = re.compile(
    _either("figures numbers data section chapter page tab wording text outline 数据 数字 内容 部分 条款") + r"\s*$"
)
ABOUT = re.compile(
    _either(
        "notes minutes agenda template review meeting feedback comments questions process policy guide guidelines old"
        " 纪要 记录 议程 模板 评审 会议 反馈 意见 流程 制度 指南 旧"
    )
)
"""With one of these, a title is that of something about a document, or around it."""
TOGETHER = re.compile(_either("share discuss through over"))
"""After these, "with Tom" says with whom it is done."""
PURPOSE = re.compile(_either("review approval comments? feedback signature signing sign_off errors mistakes typos"))
PEOPLE = re.compile(
    _either("teams? group department staff managers? board clients? customers? 团队 部门 组 部 客户 同事") + "$"
)
NOISE = re.compile(
    _either(
        "the of for and final draft copy latest new current updated revised signed shared existing online"
        " 最新版本 最新版 最新 最终版 终版 终稿 初稿 草稿 定稿 修订版 副本 现有 共享 在线 的 和 与 及"
    )
    + r"|'s\b|\(\d\)"
)
"""A title has them or lacks them, and is the same."""

DEFINITE = _either("the our this that these those my your their his her its 这份 那份 这个 那个 这张 那张 该")
INDEFINITE = _either("an? another some any each every 一份 一个 一版 一张 一篇 一套 个 份 新建 另一?[份个]")
_EDITING = (
    "update edit revise review proofread rewrite read share circulate upload finali[sz]e sign translate fill complete"
    " finish amend 更新 修改 修订 完善 填写 审阅 审核 评审 校对 翻译 上传 分享 补充 完成"
)
EDITING = re.compile(_either(_EDITING))
"""What follows one of these may be a document, whatever it is called."""
_VERBS = (
    "send email mail forward write draft prepare check fix correct add put make create submit publish print approve"
    " present discuss open use get give take look go do start deliver provide include attach post extend adjust confirm"
    " verify compile collect distribute refine polish rework refresh reconcile resend renew archive"
)
VERB = re.compile(rf"(?:{_either(f'{_EDITING} {_VERBS}')}\s+)+")
"""An English one ends a name only at the beginning, since it may be a noun, as in "the design review"."""
CHINESE_VERB = _either(
    "更新 修改 修订 完善 填写 审阅 审核 评审 校对 翻译 上传 分享 补充 完成 整理 提交 确认 检查 核对 准备 编写 撰写"
    " 发送 发给 寄给 发到 发出 发布 转发 同步 调整 梳理 细化 输出 提供 负责 跟进 查看 参考 根据 按照"
    " 汇总 打印 签署 签订"
    " 优化 审批 制定 制作 录入 添加 加入 写入 重新 继续 讨论 敲定 处理 维护 起草 看看 过一遍 过一下"
)
_TIME = (
    r"\b(?:(?:(?:next|this|last|coming) )?(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|morning|afternoon|evening)"
    r"|(?:next|this|last) (?:week|month|time)|today|tomorrow|tonight)\b(?!')"
    r"|(?:[下本这]个?)?(?:周|星期|礼拜)[一二三四五六日天](?!的)[前后]?"
    r"|(?:[今明后]天|[下本这]周|月底|[上下]午)(?!的)[前后内]?|\d+[日号][前后]"
)
_LINKS = (
    "to by in on at with from into onto about before after until till over through up out off back around and or but so"
    " for of then also please as if when once than via within against across per i we you he she they it me us him them"
    " will shall can could should would must is are was be been has have had needs? not just again now soon asap first"
    " later there here which who too uh um okay ok yeah 'll accordingly together ready done"
    " 一下 之前 以前 之后 以后 需要 应该 可以 我们 你们 他们 大家 然后 尽快 以及 里面 麻烦 进行 出来"
    " 把 将 请 给 在 到 和 与 及 并 再 了 由 从 按 跟 我 你 他 她 就 也 都 是 吧 啊 呢"
)
_WITHIN_A_NAME = r"(?<!\w-)(?<!\bthe )(?<!\bour )"
"""As in "the first aid checklist" and "the go-to-market plan"."""
_ENDING = "(?:好|完(?![善成整工])|下(?![半周个月季一游载]))?"
BETWEEN = re.compile(
    rf"(?P<name>{_either(' '.join(it for it in _NOUNS.split() if not it.isascii()))})"
    rf"|{_TIME}|'ll|(?P<definite>{DEFINITE})|(?P<indefinite>{INDEFINITE})"
    rf"|{CHINESE_VERB}(?!(?<=评审|讨论|发布|同步)会|{COMMON.pattern}){_ENDING}|{_WITHIN_A_NAME}{_either(_LINKS)}(?!-\w)"
    rf"|(?P<verb>[先去来要会对向发写改看做填交]{_ENDING})|(?P<place>[前后内里中上下])"
    rf"|(?P<end>[,;:!?()\[\]\"“”。、—–]|\.(?![a-z0-9])|\s-\s)"
)
"""What stands between names. A match of `name` is none of it, and keeps a word such as 纪要 whole. A `verb`
or a `place` is one character, which more often is part of a word, as in 研发 or 线下."""
