from ..python.observations import Observer as Observer
from ..python.observations import encode_views as encode_views
