#!/usr/bin/env bash
# Installs the last commit as a user would, and uses it outside the checkout.
#   tools/check_release.sh wheel    a wheel built from the sdist
#   tools/check_release.sh git      pip install git+file://...
# PYTHON, CC and CFLAGS choose the interpreter and the compiler.
set -euo pipefail
route=${1:?say wheel or git}
checkout=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"${PYTHON:-python3}" -m venv venv
export PATH=$scratch/venv/bin:$PATH PIP_DISABLE_PIP_VERSION_CHECK=1
if [[ $route == wheel ]]; then
  git clone --quiet "$checkout" clone
  pip install --quiet build
  python -m build --outdir dist clone >build.log 2>&1 || { cat build.log; exit 1; }
  rm -rf clone
  pip install --quiet dist/*.whl
else
  pip install --quiet "git+file://$checkout"
fi

python -c 'import wekalike as w; w.write_data(w.load_dataset("diabetes"), "diabetes.arff")'
wekalike -t diabetes.arff -W Bagging -- MLP | grep 'Correctly Classified' >ours.txt
grep -m 2 'Correctly Classified' "$checkout/tests/parity/recorded/ensembles.txt" | diff - ours.txt

wekalike exec java -cp weka.jar weka.classifiers.trees.J48 -t diabetes.arff -d tree.model >/dev/null
wekalike predict tree.model diabetes.arff >/dev/null
wekalike advise diabetes.arff >/dev/null

wekalike plugin new NearestMean >/dev/null
pip install --quiet ./*nearest*
wekalike plugin check NearestMean | tail -n 1
wekalike -t diabetes.arff -W Bagging -- NearestMean >/dev/null
echo "The $route route works on $(python --version)."
