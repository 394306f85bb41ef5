"""The words by which a speaker is told from a heading or from speech."""

import re

from app.base.language import HAN


def _set(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


TITLE = _set("title subject topic meeting meeting_title meeting_name meeting_topic meeting_subject") | _set(
    "主题 会议主题 会议名称 标题 会议标题 会议 主題 會議主題 會議名稱 標題"
)
DATE = _set(
    """date when time held held_on start started start_time recorded recorded_on meeting_date meeting_time
    date_and_time date_&_time date/time date_of_meeting 日期 时间 会议日期 会议时间 开始时间 录制时间 召开时间
    時間 會議日期 會議時間 開始時間"""
)
PRESENT = _set(
    """attendees participants present speakers attendance in_attendance attending also_present
    参会人 参会人员 参会者 参会成员 与会人员 与会者 与会人 出席 出席人 出席人员 参加人 参加人员 参与人 列席 列席人员
    參會人 參會人員 與會人員 與會者 出席者 出席人員"""
)
HEADINGS = (TITLE | DATE | PRESENT) | _set(
    """note nb n.b ps p.s fyi btw action action_item action_point todo to_do to-do task decision decided agreed
    resolved resolution next next_step next_meeting follow-up follow_up agenda agenda_item item summary recap
    conclusion outcome result update status reminder important warning error info debug trace fatal warn notice
    example e.g i.e question open_question answer issue problem risk blocker idea option step point reason goal
    owner assignee due due_date deadline priority location venue place where duration end end_time absent apologies
    regrets invited attachment link url http https email e-mail phone tel address from to cc bcc sent re fw fwd
    comment footnote endnote source keyword summary_keyword transcript recording minutes meeting_id meeting_notes
    kind language name type version description total correction edit background context purpose aob tip quote
    first second third finally also so okay ok yes no well look listen remember again one two three
    monday tuesday wednesday thursday friday saturday sunday today tomorrow yesterday
    注 注意 备注 说明 提醒 提示 补充 决定 决议 结论 总结 小结 摘要 行动 行动项 待办 待办事项 任务 下一步 后续 议题 议程
    问题 风险 原因 目标 结果 背景 方案 建议 重点 要点 负责人 责任人 截止 截止日期 截止时间 地点 会议地点 时长 会议时长
    会议号 缺席 请假 缺席人员 记录 记录人 关键词 文字记录 会议记录 会议纪要 会议内容 链接 网址 地址 电话 邮箱 附件
    例如 比如 另外 首先 其次 最后 第 下次会议 结束时间 发件人 收件人 抄送 今天 明天 昨天 上午 下午 晚上 周 星期
    備註 說明 決定 決議 結論 總結 待辦 議題 議程 問題 負責人 地點 記錄 紀錄 連結"""
)
"""Never a speaker, whatever the layout."""
TOPICS = _set(
    """budget cost costs price pricing timeline schedule plan scope launch revenue hiring roadmap metrics numbers
    progress feedback highlights news thing things thought steps items points notes actions decisions questions
    updates changes proposal recommendation target estimate impact cause fix lunch break phase part bottom key
    预算 费用 价格 进度 计划 范围 金额 成本"""
)
"""A speaker only where the layout leaves no doubt."""
AREA = re.compile(
    "(?i)warehouse|logistics|shipping|stock|inventory|purchasing|procurement|suppliers?|production|quality|safety"
    "|security|sales|marketing|finance|accounting|payroll|legal|hr|it|support|operations|facilities|office|parking"
    "|training|website|design|engineering|product|customers?|events?|travel"
    "|仓库|物流|采购|生产|质量|安全|销售|市场|财务|法务|人事|行政|培训|产品|研发|客服|.+(?:问题|方面|情况|事项|安排|进展)"
)
"""A heading, unless it comes again or somebody talks under it."""
ROLES = _set("manager designer expert engineer director lead chair host moderator facilitator interviewer guest room")
OPENERS = _set(
    """i i'm i'll i've i'd we we're we'll you they it it's that that's this there there's here here's what let's
    the and but or if my our your just quick another last please see about at by on in for"""
)
SMALL = _set("i is are was were be will said says say this that it at by on in to for the and about like until you we")
PARTICLES = _set("de del della der den di da dos du van von la le al el bin binti ibn ter ten y")
ALSO_NAMES = _set(
    """will mark bill may june april grace hope joy rose pat sue rob bob frank art max dawn faith drew chase grant
    jack ray nick summer sunny penny lily ivy amber ruby dean guy miles carol holly iris jay robin victor"""
)

CHINESE_SPEECH = re.compile(
    "^[我你他她这這那]|我[们們]|[是了吗嗎呢吧说說]$|如下|以下|一下|就是|[一两兩二三四几幾][点點件条條个個]|第[一二三四五]"
)
SURNAMES = """
    王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金
    石廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂
    章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟
    艾尤穆卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂佟应臧闵苟邬边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明
    佘池查麻苑迟邝萧赖洪欧張劉陳楊黃趙吳孫馬羅鄭謝許韓馮鄧蔣葉蘇呂盧鍾譚陸賈韋鄒龍賀顧龔萬錢嚴湯溫喬龐顏莊蕭賴歐簡
"""
CHINESE_NAME = re.compile(
    rf"(?:[小老阿{''.join(SURNAMES.split())}]|司马|上官|诸葛){HAN}{{1,2}}|主持人|{HAN}(?:经理|老师|总监)"
)

TALK = re.compile(
    r"\b(?:i|we|you|me|my|our|let's|okay|ok|yeah|yes|sure|thanks|please|agreed|hi|hello|um|umm|uh)\b(?![=_/:-])"
    r"|我(?![方司])|[你您咱吧吗嗎呢嗯啊？]|[好行][的，。]|没问题|大家|\?(?![\w&])",
    re.IGNORECASE,
)
"""What people say to each other, and logs, forms and contracts seldom hold."""
