# Copy to .github/workflows/ in a project that has a trodden.yaml and committed scripts.
# P0 runs on every push, P0 and P1 daily, and everything weekly.
name: UI tests

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "0 2 * * 1-6"
    - cron: "0 2 * * 0"

permissions:
  contents: read

env:
  TRODDEN_ENV: staging
  PRIORITY: ${{ github.event.schedule == '0 2 * * 0' && 'P2' || github.event.schedule && 'P1' || 'P0' }}
  TEST_PASSWORD: ${{ secrets.TEST_PASSWORD }}

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.11", cache: pip}
      # requirements.txt pins Trodden.
      - run: pip install -r requirements.txt
      # Also finds a case that was edited without its script being recorded again.
      - run: trodden check --mode replay

  run:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.11", cache: pip}
      - run: pip install -r requirements.txt
      - run: playwright install --with-deps chromium
      # Ubuntu otherwise denies that browser its sandbox.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # Exit 1 is a failed case, and 3 an app or device that could not be reached.
      - run: trodden run --priority "$PRIORITY" --shard "$SHARD" --update
      - name: Summarise, and keep the heals for review
        if: ${{ !cancelled() && hashFiles('trodden-report/report.md') != '' }}
        run: |
          cat trodden-report/report.md >> "$GITHUB_STEP_SUMMARY"
          git diff > trodden-report/heals.patch
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: trodden-report-${{ matrix.shard }}
          path: trodden-report
          if-no-files-found: ignore
