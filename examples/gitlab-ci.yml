# A job for a runner that has a GPU and an installed study. It traces the program, fails if that is
# over 5% slower than the trace in BASELINE, and keeps the page. To make or renew the baseline, commit
# a job's performance/trace.json under that name. The three commands suit any other CI server too.
performance:
  tags: [gpu]
  variables:
    PROGRAM: mpirun -n 4 build/app deck.in
    BASELINE: ci/baseline-trace.json
  script:
    - study trace --rounds 6 --out performance/trace.json -- sh -c "$PROGRAM"
    - study report performance/trace.json --out performance/trace.html
    - study compare "$BASELINE" performance/trace.json --fail-above 5% --format junit >performance/junit.xml
  artifacts:
    when: always
    paths: [performance/]
    reports:
      junit: performance/junit.xml
