"""Exit with 3 if the installed llama.cpp uses x86 features that this CPU lacks.

It is tuned to the CPU that compiled it, and pip's cache or a copied folder can bring it to another.
"""

import re
import sys
from pathlib import Path

import llama_cpp


def _plain(name: str) -> str:
    return name.lower().replace("_", "")


used = re.findall(r"\b(AVX\w*|AMX\w+|F16C|FMA|BMI2) = 1", str(llama_cpp.llama_print_system_info()))
present = {_plain(flag) for flag in Path("/proc/cpuinfo").read_text().split()}
if "avx512f" in present:
    present.add("avx512")
if "sse2" in present:  # x86 only
    missing = [feature for feature in used if _plain(feature) not in present]
    if missing:
        print(f"llama.cpp uses {', '.join(missing)}, which this CPU lacks", file=sys.stderr)
        sys.exit(3)
