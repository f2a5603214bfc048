#!/usr/bin/env bash
# sbatch examples/trace.sbatch FOLDER BASELINE PROGRAM [ARGUMENTS...]
# Traces an MPI program, leaves trace.json and trace.html in FOLDER, and fails if the program is over
# 5% slower than the trace in BASELINE. The first good run becomes that baseline. All nodes must see
# FOLDER. STUDY names the program; in a clone, run ./study setup first.
#SBATCH --job-name=study-trace
#SBATCH --nodes=1
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-task=1
#SBATCH --time=00:30:00
set -euo pipefail

study=${STUDY:-./study}
if (($# < 3)); then echo "usage: sbatch trace.sbatch FOLDER BASELINE PROGRAM [ARGUMENTS...]" >&2 && exit 2; fi
folder=$1 baseline=$2
shift 2

# At the time limit Slurm sends SIGTERM, and leaves a little time to make the page.
trap : TERM
status=0
"$study" trace --rounds "${ROUNDS:-6}" --out "$folder/trace.json" -- srun "$@" || status=$?
if ((status == 2)); then exit 2; fi # nothing was traced
"$study" report "$folder/trace.json" --out "$folder/trace.html"
if ((status != 0)); then exit "$status"; fi

if [[ -f $baseline ]]; then
  "$study" compare "$baseline" "$folder/trace.json" --fail-above 5%
else
  cp "$folder/trace.json" "$baseline"
fi
