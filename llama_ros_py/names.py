"""The node's endpoints, each with the name of its type."""

ACTIONS = {
    "generate_response": "GenerateResponse",
    "generate_chat_completions": "GenerateChatCompletions",
}
SERVICES = {
    "tokenize": "Tokenize",
    "detokenize": "Detokenize",
    "get_metadata": "GetMetadata",
    "list_loras": "ListLoRAs",
    "update_loras": "UpdateLoRAs",
    "format_chat_prompt": "FormatChatMessages",
    "manage_conversation": "ManageConversation",
    "generate_embeddings": "GenerateEmbeddings",
    "rerank_documents": "RerankDocuments",
}
