// One line on what each operation does.
