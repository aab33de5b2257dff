# Copy this to .github/workflows/allocation.yml, and set the repository variable HEAPSIP_GIT_URL to where you
# keep heapsip's source. It expects a Maven project with a record.sh and a budgets.toml, as in examples/shop.
name: Allocation

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          path: new
      - uses: actions/checkout@v4
        with:
          path: base
          ref: ${{ github.event.pull_request.base.sha }}
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
          cache: maven

      - name: Install heapsip
        env:
          HEAPSIP_GIT_URL: ${{ vars.HEAPSIP_GIT_URL }}
        run: cargo install --locked --git "$HEAPSIP_GIT_URL" heapsip

      - name: Build both sides
        run: |
          for side in base new; do
            mvn -B -q -f "$side/pom.xml" package -DskipTests -Dheapsip.jar="$(heapsip jar-path)"
          done

      # The sides take turns, so that a change in the runner affects both. Both get the new side's load.
      - name: Record three runs a side
        run: |
          for run in 1 2 3; do
            for side in base new; do
              new/record.sh "$side/target/shop.jar" "captures/$side/$run.heapsip"
            done
          done

      # Exit status 1 is a regression and 3 is inconclusive. Both fail the job.
      - name: Check
        run: >
          heapsip check --base captures/base --new captures/new --from warm --to 'done'
          --budgets new/budgets.toml -o allocation.md -o allocation.xml

      - name: Explain
        if: ${{ !cancelled() && hashFiles('allocation.md') != '' }}
        run: |
          cat allocation.md >> "$GITHUB_STEP_SUMMARY"
          heapsip diff captures/base captures/new --from warm --to 'done' -o allocation.html

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: allocation
          path: |
            allocation.*
            captures
