<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.deskhand.Deskhand</id>
  <name>Deskhand</name>
  <summary>A desktop assistant that lives in the tray</summary>
  <summary xml:lang="zh_CN">常驻托盘的桌面助手</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>Drop a file on it for a summary, press a hotkey to capture text on the screen, or hand it a job for now or for every morning. It asks before it reaches out, and can undo what it changed.</p>
    <p xml:lang="zh_CN">把文件拖给它即可得到总结，按快捷键即可识别屏幕上的文字，也可以让它马上或每天早上完成一项任务。它对外操作前会先询问，所做的更改可以撤销。</p>
  </description>
  <launchable type="desktop-id">app.deskhand.Deskhand.desktop</launchable>
  <provides>
    <binary>deskhand</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
