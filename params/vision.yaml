# Questions about camera frames. The checkpoint brings its own projector.
/**:
  ros__parameters:
    model:
      repo: HuggingFaceTB/SmolVLM-256M-Instruct
      quantization: q8_0
    mmproj:
      max_image_side: 512  # one tile a frame; with 0, the model cuts a frame into many
      # tile_side: 384     # a smaller tile is faster and sees less; see docs/vision.md
    context:
      n_ctx: 2048
    prompt:
      conversation: true
