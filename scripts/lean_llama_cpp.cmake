# For CMAKE_PROJECT_INCLUDE when llama-cpp-python is built. It forces llama.cpp's common library on,
# with its HTTP client, which takes over a third of the compile and which nothing here loads.
if(PROJECT_NAME STREQUAL "llama.cpp")
  set(LLAMA_BUILD_COMMON OFF)
endif()
