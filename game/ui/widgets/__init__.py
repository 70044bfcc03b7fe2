"""What screens are built from: the scene, menus and dialogs."""
