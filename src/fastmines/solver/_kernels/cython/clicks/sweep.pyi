from ...python.clicks.sweep import choose_chords as choose_chords
