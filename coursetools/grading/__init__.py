"""Homework, from a master notebook to the grades that are uploaded to the course system.

Each layer imports only those below it:

    example, export, grade, marking, merge, release, solutions, term    the commands
    output_directory                open a directory, with recovery and migration
    format1, publish                migrate the first stored format; rewrite the sheet and pages
    sheet_import                    save what was typed into the sheet
    reports                         read-only views of the gradebook
    gradebook                       students, submissions and edits
    lms                             an adapter for each course system
    autograde                       run and score one notebook
    assignment, sandbox
"""
