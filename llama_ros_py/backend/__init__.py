"""The only package that touches llama.cpp. No pointer or borrowed array leaves it."""
