from ..python.observations import encode_views as encode_views
