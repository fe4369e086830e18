# A model with two LoRA adapters. Change a scale while it runs:
#   ros2 param set /llama/llama_node lora.code.scale 0.0
# Untested: the tests parse these parameters, but do not load the models.
/**:
  ros__parameters:
    model:
      repo: bartowski/Phi-3.5-mini-instruct-GGUF
      filename: Phi-3.5-mini-instruct-Q4_K_M.gguf
    lora:
      adapters: [code, summary]
      code:
        repo: zhhan/adapter-Phi-3-mini-4k-instruct_code_writing
        filename: Phi-3-mini-4k-instruct-adaptor-f16-code_writer.gguf
        scale: 1.0
      summary:
        repo: zhhan/adapter-Phi-3-mini-4k-instruct_summarization
        filename: Phi-3-mini-4k-instruct-adaptor-f16-summarization.gguf
        scale: 0.0
    context:
      n_ctx: 2048
    prompt:
      conversation: true
