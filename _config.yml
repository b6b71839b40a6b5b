title: "The Bayesian Normal Model"
author: "the authors of The Bayesian Normal Model"
copyright: "2027"
logo: _static/logo.svg
download_name: bayesian-normal-model # of the zip and the PDF
solutions_up_to: # a chapter's number, to hold back the solutions of later chapters
only_build_toc_files: true
exclude_patterns:
  ["chapters/*.ipynb", ".*", _build, "**.ipynb_checkpoints", assignments, build, docs, handouts,
   homework, lab, practice, slides, tests]

execute:
  execute_notebooks: "off" # coursetools.book runs each page once, and hands over the outputs
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, dollarmath, smartquotes]

html:
  favicon: _static/logo.svg
  home_page_in_navbar: true
  extra_footer: Text under CC BY 4.0, code under the MIT licence.

# coursetools.book.launch fills these in from the environment variable BOOK_REPOSITORY_URL.
repository: { url: "" }
launch_buttons: { notebook_interface: jupyterlab, binderhub_url: "" }

sphinx:
  recursive_update: true
  local_extensions:
    coursetools.book: .
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx_proof
    - sphinx_exercise
  config:
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    autodoc_typehints: none
    autodoc_member_order: bysource
    autodoc_inherit_docstrings: false
    exercise_style: solution_follow_exercise
    togglebutton_open_on_print: false # _static/paper.js moves solutions to the end
    default_role: code
    html_math_renderer: typeset
    myst_heading_anchors: 2
    copybutton_prompt_text: '>>> |\.\.\. ' # copy an example without its prompts and results
    copybutton_prompt_is_regexp: true
    toc_object_entries: false
    html_context: { default_mode: auto } # left empty, it logs an error on a first visit
    html_use_index: false
    html_domain_indices: false
    html_theme_options:
      navbar_persistent: [] # with the default, the menu button is dead on phones
      use_fullscreen_button: false
      logo: { alt_text: "" } # its text is the title
      pygments_light_style: github-light-high-contrast
      pygments_dark_style: github-dark-high-contrast
