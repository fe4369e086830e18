# One node that generates, embeds and reranks. The models are downloaded and converted on first use.
/**:
  ros__parameters:
    model:
      repo: HuggingFaceTB/SmolLM2-360M-Instruct
      quantization: q8_0
    embedding_model:
      repo: sentence-transformers/all-MiniLM-L6-v2
    rerank_model:
      repo: cross-encoder/ms-marco-MiniLM-L6-v2
    prompt:
      conversation: true
