#!/bin/sh
# try.sh PLATFORM APP: runs the doctor, the conformance suite and a case on $DEVICE.
# Each runs even if another has failed, since a failure is what there is to learn from.
set -u
case=examples/ci/settings/$1.yaml
status=0

trodden doctor --device "$DEVICE" --app "$2" --bundle evidence/bundle.zip || status=1
TRODDEN_CONFORMANCE_DEVICE=$DEVICE pytest tests/conformance --junitxml evidence/conformance.xml ||
    status=1
for mode in agent replay; do
    trodden run "$case" --device "$DEVICE" --app "$2" --mode "$mode" --timeout 60 \
        --scripts evidence --out "evidence/$mode" || status=1
done
exit "$status"
