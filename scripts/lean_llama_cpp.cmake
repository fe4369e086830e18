# For CMAKE_PROJECT_INCLUDE when llama-cpp-python is built: with RPC, and in less time.

# Most of llama.cpp runs while a model loads, describes a graph for ggml, or is never called. That
# is compiled with little optimization. ggml's kernels and the files named hot keep all of it.
function(compile_cold_code_quickly)
  set(llama_cpp "${CMAKE_SOURCE_DIR}/vendor/llama.cpp")
  set(llama_hot llama-batch llama-context llama-graph llama-kv-cache llama-sampler llama-vocab)
  set(mtmd_hot mtmd-audio mtmd-image)
  foreach(target llama mtmd)
    target_compile_options(${target} PRIVATE -O1 -w)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <fstream> <functional>
      <map> <memory> <random> <regex> <set> <sstream> <string> <unordered_map> <unordered_set> <vector>)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 48)
    get_target_property(folder ${target} SOURCE_DIR)
    foreach(name ${${target}_hot})
      # GCC crashes on a precompiled header of another level of optimization.
      set_source_files_properties("${folder}/${name}.cpp" TARGET_DIRECTORY ${target}
        PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
    endforeach()
  endforeach()
  set_source_files_properties("${llama_cpp}/src/unicode-data.cpp" TARGET_DIRECTORY llama
    PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)  # nothing but tables
  foreach(name ggml-backend-meta ggml-opt gguf)
    set_source_files_properties("${llama_cpp}/ggml/src/${name}.cpp" TARGET_DIRECTORY ggml-base
      PROPERTIES COMPILE_OPTIONS -O1)
  endforeach()
endfunction()

if(PROJECT_NAME STREQUAL "llama_cpp")
  set(GGML_RPC ON CACHE BOOL "For rpc.servers and llama-ros worker")
  set(MTMD_VIDEO OFF CACHE BOOL "Frames come one by one")
  cmake_language(DEFER CALL compile_cold_code_quickly)
elseif(PROJECT_NAME STREQUAL "llama.cpp")
  # The binding forces this library on, with its HTTP client, but never loads it.
  set(LLAMA_BUILD_COMMON OFF)
endif()
