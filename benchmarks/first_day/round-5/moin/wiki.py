# coding: utf-8
"""Seed (`wiki.py seed`) or serve (`wiki.py PORT`) MoinMoin in the current folder. Python 2.7."""

import os
import sys

from MoinMoin import user
from MoinMoin.action.AttachFile import add_attachment
from MoinMoin.config.multiconfig import DefaultConfig
from MoinMoin.packages import ZipPackage
from MoinMoin.PageEditor import PageEditor
from MoinMoin.web.contexts import ScriptContext
from MoinMoin.web.request import Request
from MoinMoin.web.serving import make_application
from werkzeug.serving import run_simple

SYSTEM_PAGES = "underlay/pages/LanguageSetup/attachments/%s--essential_system_pages.zip"
# A page that is named twice gets two revisions.
PAGES = [
    (
        "首页",
        "= 示例公司知识库 =\n * [[报销制度]]\n * [[会议室]]\n * [[值班表]]\n"
        " * [[新人指南]]\n * [[食堂菜单]]\n * [[旧版通知]]\n * [[年会筹备]]",
    ),
    ("报销制度", "= 报销制度 =\n出差住宿每晚上限 300 元。\n\n发票须在 30 天内提交。"),
    ("报销制度", "= 报销制度 =\n出差住宿每晚上限 450 元。\n\n发票须在 30 天内提交。"),
    (
        "会议室",
        "= 会议室 =\n||'''名称'''||'''楼层'''||'''人数'''||\n"
        "||青松||3||8||\n||翠竹||5||12||\n||红梅||5||20||",
    ),
    ("值班表", "= 值班表 =\n * 周一：张三\n * 周二：李四\n * 周三：王五"),
    ("新人指南", "= 新人指南 =\n第一天请到前台领取工牌。\n\n购买办公用品请保留发票。"),
    ("食堂菜单", "今日供应：番茄炒蛋。"),
    ("旧版通知", "本通知已经过期。"),
]


class Config(DefaultConfig):
    sitename = "示例知识库"
    data_dir = os.path.abspath("data")
    data_underlay_dir = os.path.abspath("underlay")
    page_front_page = "首页"
    language_default = "zh"
    language_ignore_browser = True
    navi_bar = ("%(page_front_page)s", "RecentChanges", "FindPage")
    acl_rights_default = "Known:read,write,delete,revert All:read"
    surge_action_limits = None
    editor_force = True
    log_reverse_dns_lookups = False


def seed():
    # type: () -> None
    request = ScriptContext()
    tester = user.User(request)
    tester.name = "tester"
    tester.email = "tester@example.com"
    tester.enc_password = user.encodePassword(request.cfg, "Bench-pass-2024")
    tester.save()
    request.user = user.User(request, id=tester.id)
    for language in ("English", "Simplified_Chinese"):
        ZipPackage(request, SYSTEM_PAGES % language).installPackage()
    for name, text in PAGES:
        PageEditor(request, name).saveText(text + "\n", 0)
    for name in ("checklist.txt", "checklist-old.txt"):
        add_attachment(request, "新人指南", name, b"Sample checklist\n")


if __name__ == "__main__":
    sys.modules["wikiconfig"] = sys.modules[__name__]
    if sys.argv[1] == "seed":
        seed()
    else:
        # Otherwise a browser reuses stale pages, for longer as the seed gets older.
        Request.last_modified = None
        run_simple("127.0.0.1", int(sys.argv[1]), make_application(shared=True), threaded=True)
