name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write # for the branch that Colab and Binder open
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: make book # ci.yml runs the tests, whose rules on content need not stop a fork
        env:
          BOOK_PDF: "1" # printed by the Chrome that the runner comes with
          BOOK_REPOSITORY_URL: ${{ github.server_url }}/${{ github.repository }}
      - name: Replace the branch that Colab and Binder open
        run: |
          export GIT_INDEX_FILE="$RUNNER_TEMP/colab-index"
          git --work-tree=_build/colab add --all --force
          commit=$(git -c user.name="$GITHUB_ACTOR" -c user.email= \
            commit-tree "$(git write-tree)" -m "Publish the notebooks of $GITHUB_SHA")
          git push --force origin "$commit:refs/heads/colab-notebooks"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - id: deploy
        uses: actions/deploy-pages@v5
