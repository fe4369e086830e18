# What to do with a reasoning model's thoughts.

int32 COMMON_REASONING_FORMAT_NONE=0  # Ask the template for no thinking
int32 COMMON_REASONING_FORMAT_AUTO=1  # Think, and put the thoughts in reasoning_content
# As AUTO, but they stay in content if stream is set
int32 COMMON_REASONING_FORMAT_DEEPSEEK_LEGACY=2
int32 COMMON_REASONING_FORMAT_DEEPSEEK=3  # As AUTO

int32 value 0  # One of the constants above
