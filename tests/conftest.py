from hypothesis import settings

settings.register_profile("cardkit", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("cardkit")
