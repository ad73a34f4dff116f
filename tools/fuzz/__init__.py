"""A small seeded fuzzer for wekalike's parsers.

    python -m tools.fuzz arff --seconds 60 [--seed 1]
    python -m tools.fuzz arff --replay FILE

A target is a module of `tools.fuzz.targets` that defines:

    seeds() -> list[bytes]                 good inputs, to be mutated
    WORDS: tuple[bytes, ...]               pieces of its syntax, to be spliced in
    run(content: bytes, folder: Path)      parses the input, and asserts what must hold of it

A `WekalikeError` is a proper refusal. Any other exception or warning, a hang and a crash are finds,
and their inputs are kept in the folder that the fuzzer names when it starts.

Kernels do not check their bounds, so fuzz them under AddressSanitizer, in a scratch clone:

    CFLAGS="-fsanitize=address -g" pip install -e .
    export LD_PRELOAD=$(gcc -print-file-name=libasan.so)
    PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 python -m tools.fuzz csv
"""
