# A stronger model as a ready-made GGUF, with native tool calls.
# Untested: the tests parse these parameters, but do not load the models.
/**:
  ros__parameters:
    model:
      repo: Qwen/Qwen2.5-1.5B-Instruct-GGUF
      filename: qwen2.5-1.5b-instruct-q4_k_m.gguf
    context:
      n_ctx: 8192
      ctx_shift: true
    prompt:
      conversation: true
