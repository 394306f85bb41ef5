"""The tray, the window and its pages. The only room that imports Qt."""
