"""Which document an action's words name. The cases are our own, and model-labelled."""

from pathlib import PurePosixPath

import pytest

from app.protocol.forge import Member
from app.protocol.review import Item, Person
from app.workflows.meetings.links import rights
from app.workflows.meetings.links.choosing import Candidate, Stock
from app.workflows.meetings.links.names import mentions

FILES = """
Q3 budget.xlsx; Q4 Budget.xlsx; Budget.xlsx; Marketing_Plan_2027_final.docx; Marketing_Plan_2027_final.pdf; Report.docx
Roadmap.pptx; Price list v1.xlsx; Price list v2.xlsx; Hiring plan 2024.docx; SupplierComparison.xlsx; Apollo.pptx
Terms and Conditions.docx; Maria Lopez.docx; Meeting room.png; Sales team.xlsx; Test plan.docx; Audit report.docx
Board meeting.docx; Board meeting.pptx; Design review checklist.docx; Launch.docx; Risk register.xlsx
第三季度预算表.xlsx; 市场推广方案（终稿）.docx; 方案.docx; 前端开发计划.docx; 需求文档.docx
客户报价单.xlsx; 系统更新方案.docx; 测试计划.docx; 2027年招聘计划.docx; 王芳.docx
出差申请表.docx; 会议纪要.docx; 产品发布PPT.pptx; API接口文档.docx; 供应商对比.xlsx
Swift Logistics contract.pdf; Northwind quote 2026.pdf; EMEA sales forecast.xlsx; Onboarding checklist review notes.docx
顺丰物流合同.docx; 研究发展预算.xlsx; 行銷推廣計畫（終稿）.docx; 員工訓練手冊.docx; Brochure printing costs.xlsx
"""
PATHS = [PurePosixPath(each.strip()) for each in FILES.strip().replace("\n", ";").split(";")]
STOCK = Stock([Candidate(title=it.stem, kind=it.suffix[1:], place=str(it)) for it in PATHS], 2027)


def linked(text, quote=""):
    return [found[0].place for mention in mentions(text, quote) if len(found := STOCK.meant(mention)) == 1]


NAMED = {
    "Update the Q3 budget by Friday": "Q3 budget.xlsx",
    "Review Q3 budget tomorrow": "Q3 budget.xlsx",
    "Alice to add the travel costs to the third-quarter budget spreadsheet": "Q3 budget.xlsx",
    "Finish the budget for Q4.": "Q4 Budget.xlsx",
    "Check the Q4 budget figures next week": "Q4 Budget.xlsx",
    "Send Bob a copy of the latest marketing plan": "Marketing_Plan_2027_final.docx",
    "Circulate our roadmap": "Roadmap.pptx",
    "Send price list v2 to the client": "Price list v2.xlsx",
    "Archive the 2024 hiring plan": "Hiring plan 2024.docx",
    "Fill in the supplier comparison": "SupplierComparison.xlsx",
    "Polish the Apollo deck": "Apollo.pptx",
    "Have legal read “Terms and Conditions”": "Terms and Conditions.docx",
    "Review the terms and conditions document": "Terms and Conditions.docx",
    "Send the test plan for review": "Test plan.docx",
    "Prepare the slides for the board meeting": "Board meeting.pptx",
    "Go through the design review checklist": "Design review checklist.docx",
    "Put the delay into Risk_register.xlsx": "Risk register.xlsx",
    "周五前更新第三季度预算表": "第三季度预算表.xlsx",
    "李明负责把市场推广方案发给客户": "市场推广方案（终稿）.docx",
    "完善前端开发计划": "前端开发计划.docx",
    "把反馈加到需求文档里": "需求文档.docx",
    "修改需求文档的第三章": "需求文档.docx",
    "核对给客户的报价单": "客户报价单.xlsx",
    "下周一之前完成系统更新方案": "系统更新方案.docx",
    "提交出差申请表": "出差申请表.docx",
    "整理会议纪要并同步给大家": "会议纪要.docx",
    "王芳修改一下产品发布 PPT": "产品发布PPT.pptx",
    "补充 API 接口文档": "API接口文档.docx",
    "更新《供应商对比》": "供应商对比.xlsx",
    "填写供应商对比表": "供应商对比.xlsx",
    "我来写完测试计划": "测试计划.docx",
    "明天先看下会议纪要": "会议纪要.docx",
    "确认招聘计划": "2027年招聘计划.docx",
    "Sign the contract with Swift on Friday": "Swift Logistics contract.pdf",
    "Send the Swift contract to legal": "Swift Logistics contract.pdf",
    "Check the quote from Northwind": "Northwind quote 2026.pdf",
    "Update the forecast": "EMEA sales forecast.xlsx",
    "Share the sales forecast with Swift": "EMEA sales forecast.xlsx",
    "审核跟顺丰的合同": "顺丰物流合同.docx",
    "下週五前把行銷推廣計畫發給客戶": "行銷推廣計畫（終稿）.docx",
    "請審閱這份訓練手冊": "員工訓練手冊.docx",
    "我們來更新第三季度預算表": "第三季度预算表.xlsx",
}
NOT_NAMED = [
    "Update the budget",
    "Update the Q2 budget",
    "Update the budget for the Berlin office",
    "Look at last year's roadmap",
    "Send the report",
    "Send the price list",
    "Update the hiring plan",
    "Update the 2026 marketing plan",
    "Write a test plan",
    "Write the test plan for Hermes",
    "Update the mobile test plan",
    "Schedule the marketing plan meeting",
    "Make the Q3 budget slides",
    "Update Maria Lopez on the delay",
    "Update the sales team",
    "Book the meeting room",
    "Attend the board meeting",
    "Plan the launch",
    "Review the US marketing plan",
    "Update the go-to-marketing plan",
    "Sign the contract with Acme",
    "Discuss the contract with Swift",
    "Update the onboarding checklist",
    "Update the brochure",
    "修改方案",
    "更新第二季度预算表",
    "写一份测试计划",
    "完成性能测试计划",
    "安排市场推广方案评审会",
    "更新去年的招聘计划",
    "联系王芳",
    "完善后端开发计划",
    "更新研发预算",
    "更新线下市场推广方案",
    "更新下半年招聘计划",
    "整理年会需求文档",
    "收集客户需求",
    "",
]


def test_an_action_links_the_document_that_it_names_and_no_other():
    assert {text: linked(text) for text in NAMED} == {text: [file] for text, file in NAMED.items()}
    assert {text: found for text in NOT_NAMED if (found := linked(text))} == {}
    assert linked("Compare the Q3 budget with the Q4 budget") == ["Q3 budget.xlsx", "Q4 Budget.xlsx"]


def test_a_search_is_for_the_words_as_they_were_written_and_then_the_most_telling():
    texts = "請審閱訓練手冊", "Sign the contract with Swift"
    assert [mentions(each)[0].keys for each in texts] == [("訓練手冊", "訓練"), ("swift contract", "swift")]
    assert STOCK.meant(*mentions(texts[1]), complete=False) == []


def test_the_quote_says_which_one_is_meant_but_brings_in_no_other():
    assert linked("Send the report", "Okay, I'll send the audit report tonight.") == ["Audit report.docx"]
    assert linked("更新预算表", "我来把第三季度的预算表更新一下") == ["第三季度预算表.xlsx"]
    assert linked("修改市场推广方案", "我再琢磨琢磨市场推广方案") == ["市场推广方案（终稿）.docx"]
    assert linked("完善需求文档", "我来完善需求文档。") == ["需求文档.docx"]
    assert linked("Update the test plan", "I'll update the mobile test plan") == []
    assert linked("Call the supplier", "I have read the Q3 budget, and I'll call the supplier") == []


MEMBERS = [
    Member(login="alice@example.com", name="Alice Wang", role="owner"),
    Member(login="bob.stone@example.com", role="reader"),
    Member(login="wei1@example.com", name="张伟", role="writer"),
    Member(login="wei2@example.com", name="张伟", role="reader"),
]
NAMESAKES = [Person(id="1", name="Alice Wang", about="Sales"), Person(id="2", name="Alice Wang", about="Legal")]


@pytest.mark.parametrize(
    ("owner", "more", "editable"),
    [
        ("WANG, Alice", {}, "yes"),
        ("Bob Stone", {}, "no"),
        ("Alice", {}, "not checked"),
        ("Alice", {"assignee": Person(id="a", name="Alice Wang")}, "yes"),
        ("Alice Wang", {"candidates": NAMESAKES, "assignee": NAMESAKES[1]}, "not checked"),
        ("张伟", {}, "not checked"),
        ("张伟", {"assignee": Person(id="w", name="张伟", about="市场部, wei2@example.com")}, "no"),
        ("Carol", {}, "not checked"),
        (None, {}, "not checked"),
    ],
)
def test_only_a_name_that_is_plainly_one_members_is_checked(owner, more, editable):
    assert rights.in_project(Item(text="", quote="", owner=owner, **more), MEMBERS) == editable
