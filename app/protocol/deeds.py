"""The names of tools and of the person's own commands, in words. The audit log holds the names."""

from app.base.language import tr, tr_later

TOOLS = (
    tr_later("add_item"), tr_later("add_schedule"), tr_later("add_to_document"), tr_later("add_to_file"),
    tr_later("cancel_event"), tr_later("change_item"), tr_later("comment_on_item"), tr_later("copy_files"),
    tr_later("create_document"), tr_later("create_event"), tr_later("create_slides"), tr_later("create_workbook"),
    tr_later("describe_tables"), tr_later("edit_document"), tr_later("edit_workbook"), tr_later("explore_project"),
    tr_later("fetch_files"), tr_later("fetch_url"), tr_later("file_mail"), tr_later("find_address"),
    tr_later("find_files"), tr_later("find_free_time"), tr_later("find_tools"), tr_later("focus_window"),
    tr_later("forget"), tr_later("forward_mail"), tr_later("grep_project"), tr_later("invite_to_event"),
    tr_later("list_events"), tr_later("list_files"), tr_later("list_items"), tr_later("list_project"),
    tr_later("list_windows"), tr_later("move_event"), tr_later("move_file"), tr_later("move_files"),
    tr_later("open_file"), tr_later("open_link"), tr_later("paste_text"), tr_later("project_history"),
    tr_later("query_tables"), tr_later("read_clipboard"), tr_later("read_file"), tr_later("read_item"),
    tr_later("read_mail"), tr_later("read_project"), tr_later("read_result"), tr_later("read_window"),
    tr_later("remember"), tr_later("remove_from_document"), tr_later("rename_files"), tr_later("reply_to_mail"),
    tr_later("run_command"), tr_later("save_attachment"), tr_later("save_project"), tr_later("save_skill"),
    tr_later("screenshot"), tr_later("search_files"), tr_later("search_mail"), tr_later("search_project"),
    tr_later("search_web"), tr_later("send_mail"), tr_later("show_in_folder"), tr_later("sort_folder"),
    tr_later("total_tables"), tr_later("tracker_change"), tr_later("tracker_create"), tr_later("tracker_instruct"),
    tr_later("trash_file"), tr_later("trash_files"), tr_later("unzip_file"), tr_later("update_memory"),
    tr_later("use_skill"), tr_later("write_clipboard"), tr_later("write_file"), tr_later("zip_files"),
)  # fmt: skip
COMMANDS = (
    tr_later("add_group"), tr_later("remove_group"), tr_later("approve_proposal"), tr_later("reject_proposal"),
    tr_later("add_account"), tr_later("add_agent"), tr_later("add_connector"), tr_later("add_forge"),
    tr_later("add_model"), tr_later("answer_server"), tr_later("authorize_connector"), tr_later("change_setting"),
    tr_later("choose_search"), tr_later("choose_signal_sources"), tr_later("clone_project"), tr_later("create_project"),
    tr_later("delete_conversation"), tr_later("delete_project"), tr_later("dictate"), tr_later("edit_agent"),
    tr_later("edit_schedule"), tr_later("erase_data"), tr_later("erase_memory"), tr_later("export_audit"),
    tr_later("export_data"), tr_later("git_access"), tr_later("grant_folder"), tr_later("keep_local"),
    tr_later("lapse_approvals"), tr_later("login"), tr_later("logout"), tr_later("mark_local"),
    tr_later("meetings_webhook"), tr_later("new_database"), tr_later("order_models"), tr_later("pause_schedule"),
    tr_later("poll_meetings"), tr_later("post_proposals"), tr_later("read_slack_export"), tr_later("remove_account"),
    tr_later("remove_agent"), tr_later("remove_connector"), tr_later("remove_forge"), tr_later("remove_model"),
    tr_later("remove_schedule"), tr_later("renew_account"), tr_later("restore_project"), tr_later("resume_schedule"),
    tr_later("revert_memory"), tr_later("revoke_grant"), tr_later("run_item"), tr_later("run_schedule"),
    tr_later("set_budget"), tr_later("set_connector_token"), tr_later("set_keep"), tr_later("set_login_provider"),
    tr_later("set_model_key"), tr_later("set_project_member"), tr_later("set_tool_mode"), tr_later("settle_clash"),
    tr_later("settle_proposal"), tr_later("stall_rules"), tr_later("start_at_login"), tr_later("state_estimates"),
    tr_later("take_back_change"), tr_later("team_directives_reset"), tr_later("team_profile_edit"),
    tr_later("team_profile_release"), tr_later("team_profile_review"), tr_later("trust_connector"), tr_later("undo"),
    tr_later("unlink_project"), tr_later("use_model"), tr_later("use_own_tracker"), tr_later("use_paperclip"),
    tr_later("write_memory"),
)  # fmt: skip


def deed(tool: str) -> str:
    """A connector's tool has only the name that its server gives it."""
    words = tr(tool) if tool in TOOLS or tool in COMMANDS else tool
    return tool.replace("__", ": ").replace("_", " ").capitalize() if words == tool else words
