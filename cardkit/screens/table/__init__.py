"""Any game, round a table. Start with shared_table.py, then table_viewer.py, which makes a Scene
for table_page.py to draw."""
