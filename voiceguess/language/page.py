"""Every word on the page that is not a line of the game: its labels, and its messages."""

LABELS = {
    "language": "en",
    "title": "voiceguess",
    "welcome": "Think of a number. I will find it by asking aloud.",
    "needs_scripts": "This page needs JavaScript. Allow it, and reload.",
    "start": "Start",
    "answers": "Your answer",
    "more": "More",
    "type_here": "Or type",
    "send": "Send",
    "talk": "Talk",
    "keys": "Number pad",
    "minus": "Minus",
    "delete": "Delete",
    "guess": "Done",
    "dismiss": "Dismiss",
    "you": "You",
    "me": "Me",
    "score": "Score of the match",
    "lesson": "Lesson view",
    "lesson_ahead": "Each guess will show here, with the half that it throws away.",
    # The settings
    "settings": "Settings",
    "remembered": "This browser remembers them. Another game or range starts afresh.",
    "done": "Done",
    "kind": "The game",
    "computer": "I guess your number",
    "player": "You guess mine",
    "match": "Best of three",
    "fib": "I guess, and you may fib once",
    "any": "Any number at all",
    "min": "Lowest number",
    "max": "Highest number",
    "kids": "For kids: plain words and a gentle tone",
    "fractions": "Go on into decimals",
    "strict": "Be strict about answers that conflict",
    "input": "How you answer",
    "voice": "Voice, buttons and typing",
    "keyboard": "Buttons and typing only",
    "switch": "One switch: any key or tap",
    "sound": "One switch: any sound too",
    "pace": "Seconds for each choice",
    "patience": "Patience",
    "output": "How I talk",
    "speed": "Speed",
    "volume": "Volume",
    "terse": "Short questions",
    "silent": "Captions only",
    "screen_reader": "Screen reader: it reads my lines, and my voice is off",
    "headphones": "My screen reader is in headphones",
}

STATES = {
    "speaking": "Speaking",
    "listening": "Listening",
    "hearing": "Hearing you",
    "waiting": "Your turn",
    "away": "On hold",
    "offline": "The game cannot be reached. Trying again; it will go on at this question.",
}

HEARD = {"sure": "“{words}”", "unsure": "“{words}”?", "nothing": "Did not understand"}

_PLAY_ON = "The buttons still work."
DEVICES = {
    "refused": f"The microphone is blocked. Allow it beside the address, and reload. {_PLAY_ON}",
    "missing": f"There is no microphone. Plug one in to answer aloud. {_PLAY_ON}",
    "busy": f"The microphone would not open. Close whatever is using it, and reload. {_PLAY_ON}",
    "asking": f"To answer aloud, allow the microphone when the browser asks. {_PLAY_ON}",
    "insecure": f"This browser gives no microphone to this page. Try a newer one. {_PLAY_ON}",
    "asleep": "The browser is holding back the sound. Tap or press a key to turn it on.",
    "crowded": (
        "I can listen to {most} games at once, and this is one more. "
        f"Reload when one has ended. {_PLAY_ON}"
    ),
}
IF_MUTED = "Unmute it, or choose another in the browser's settings for this page."

MESSAGES = {
    "no_secret": "This address is incomplete or out of date. Use the one that the game printed.",
    "elsewhere": "The game answers only its own page, at the address that it printed.",
    "too_large": "That was too much to send at once: the limit is {most:,} bytes.",
    "too_fast": "That came too fast. Wait a moment, and the game will go on.",
    "garbled": "The game could not read what the page sent. Reload the page.",
    "full": "{most} games are being played, which is the limit. This one starts when one ends.",
    "moved": "This game has gone on in another tab. Press Start for a new one.",
    "deaf": f"My hearing has stopped working. Reload to start it again. {_PLAY_ON}",
    "forgotten": "The last game was left too long, or the server restarted. Here is a new one.",
    "not_a_number": "{label}: type a whole number, such as 100, or leave it empty.",
    "empty_range": "The lowest number, {low}, is above the highest, {high}. Change one of them.",
}
