# `cgrig init --github` writes this workflow, with cgrig's commit and the project's folder filled in.
# To use it by hand, save it in .github/workflows/, and set the repository variable CGRIG_COMMIT too.
# Set the repository variable CGRIG_URL to the git URL that you cloned cgrig from.
name: cgrig
on: [push, pull_request]
permissions:
  contents: read

env:
  CGRIG_URL: ${{ vars.CGRIG_URL }}
  CGRIG_COMMIT: ${{ vars.CGRIG_COMMIT }}
  PROJECT: ./

jobs:
  verify:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Install packages
        run: sudo apt-get update && sudo apt-get install -y cmake libglib2.0-dev libjansson-dev libyaml-dev
      - id: cache
        uses: actions/cache/restore@v5
        with:
          path: ~/cgrig
          key: cgrig-ubuntu-24.04-${{ env.CGRIG_COMMIT }}
      - name: Build cgrig
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          cd "$RUNNER_TEMP"
          git clone "${CGRIG_URL:?set this repository variable}" cgrig
          git -C cgrig checkout --detach "${CGRIG_COMMIT:?set this repository variable}"
          cmake -S cgrig -B build -DCGRIG_FUZZERS=OFF -DCGRIG_BENCHMARKS=OFF -DCGRIG_TESTS=OFF
          cmake --build build --parallel 4
          cmake --install build --prefix "$HOME/cgrig"
      # Saved here, as a job that fails would save nothing at its end.
      - uses: actions/cache/save@v5
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ~/cgrig
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - name: Verify
        run: |
          PATH=$HOME/cgrig/bin:$PATH
          cd "$PROJECT"
          status=0
          cgrig verify --junit "$RUNNER_TEMP/junit.xml" --json >> "$RUNNER_TEMP/results.jsonl" || status=$?
          cgrig report "$RUNNER_TEMP/results.jsonl" --html "$RUNNER_TEMP/report.html"
          exit "$status"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: cgrig
          path: |
            ${{ runner.temp }}/report.html
            ${{ runner.temp }}/results.jsonl
            ${{ runner.temp }}/junit*.xml
