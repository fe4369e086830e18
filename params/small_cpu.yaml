# For a computer that has a robot to run as well: one thread, which yields to everything else.
/**:
  ros__parameters:
    model:
      repo: HuggingFaceTB/SmolLM2-135M-Instruct
      quantization: q8_0
    cpu:
      n_threads: 1
      priority: idle
    context:
      n_ctx: 1024
      n_parallel: 1
      n_predict: 256
      ctx_shift: true
    prompt:
      conversation: true
    limits:
      queue: 8
