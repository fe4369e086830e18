version: 1
commands:
- name: play_music
  description: Play music, by song title, artist, both or neither.
  parameters:
    type: object
    properties:
      song: {type: string, description: The title of the song.}
      artist: {type: string, description: The singer or band.}
  examples:
  - text: play yesterday by paul mccartney
    arguments: {song: yesterday, artist: paul mccartney}
  - text: put on some adele
    arguments: {artist: adele}
  - text: play the song purple rain
    arguments: {song: purple rain}
  - text: i want to hear something by miles davis
    arguments: {artist: miles davis}
  - {text: play some music}
  - text: can you play jolene by dolly parton
    arguments: {song: jolene, artist: dolly parton}
  - text: let's listen to daft punk
    arguments: {artist: daft punk}
  - text: start the track hotel california
    arguments: {song: hotel california}
- name: pause_music
  description: Pause the music that is playing.
  examples:
  - {text: pause}
  - {text: stop the music}
  - {text: pause this song}
  - {text: turn the music off}
  - {text: hold the playback for a moment}
  - {text: that's enough music}
- name: skip_track
  description: Go to the next or the previous track.
  parameters:
    type: object
    properties:
      direction:
        enum: [next, previous]
    required: [direction]
  examples:
  - text: next song
    arguments: {direction: next}
  - text: skip this track
    arguments: {direction: next}
  - text: go back one song
    arguments: {direction: previous}
  - text: play the previous track
    arguments: {direction: previous}
  - text: move on to the next one
    arguments: {direction: next}
  - text: back to the last song please
    arguments: {direction: previous}
- name: set_volume
  description: Set the speaker volume.
  parameters:
    type: object
    properties:
      level: {type: integer, minimum: 0, maximum: 100, description: In percent; 0 is silent.}
    required: [level]
  examples:
  - text: set the volume to 40
    arguments: {level: 40}
  - text: volume seventy percent
    arguments: {level: 70}
  - text: turn it down to 15
    arguments: {level: 15}
  - text: turn the sound up to eighty
    arguments: {level: 80}
  - text: mute
    arguments: {level: 0}
  - text: full volume please
    arguments: {level: 100}
  - text: make the volume 55 percent
    arguments: {level: 55}
- name: send_message
  description: Send a text message to someone.
  parameters:
    type: object
    properties:
      recipient: {type: string, description: Who gets the message.}
      body: {type: string, description: What the message says.}
    required: [recipient, body]
  examples:
  - text: text anna i am running late
    arguments: {recipient: anna, body: i am running late}
  - text: send a message to dad saying happy birthday
    arguments: {recipient: dad, body: happy birthday}
  - text: tell marcus that dinner is ready
    arguments: {recipient: marcus, body: dinner is ready}
  - text: message doctor patel i need to reschedule
    arguments: {recipient: doctor patel, body: i need to reschedule}
  - text: let julia know we have arrived
    arguments: {recipient: julia, body: we have arrived}
  - text: please write to tom baker and say call me back
    arguments: {recipient: tom baker, body: call me back}
  - text: send grandma a text that says see you on sunday
    arguments: {recipient: grandma, body: see you on sunday}
- name: add_reminder
  description: Add an item to the list of reminders.
  parameters:
    type: object
    properties:
      text: {type: string, description: What to be reminded of.}
    required: [text]
  examples:
  - text: remind me to call the dentist
    arguments: {text: call the dentist}
  - text: add a reminder to pay the rent
    arguments: {text: pay the rent}
  - text: don't let me forget to feed the cat
    arguments: {text: feed the cat}
  - text: set a reminder about the school concert
    arguments: {text: school concert}
  - text: put buy stamps on my reminders
    arguments: {text: buy stamps}
  - text: new reminder renew my passport
    arguments: {text: renew my passport}
- name: set_timer
  description: Start a countdown timer.
  parameters:
    type: object
    properties:
      seconds: {type: integer, minimum: 1, maximum: 86400, description: The duration in seconds.}
    required: [seconds]
  examples:
  - text: set a timer for 5 minutes
    arguments: {seconds: 300}
  - text: timer thirty seconds
    arguments: {seconds: 30}
  - text: start a one hour timer
    arguments: {seconds: 3600}
  - text: count down from 45 seconds
    arguments: {seconds: 45}
  - text: give me a ten minute timer
    arguments: {seconds: 600}
  - text: can you time two minutes and ten seconds
    arguments: {seconds: 130}
  - text: i need a timer for half an hour
    arguments: {seconds: 1800}
- name: cancel_timer
  description: Cancel the running timer.
  examples:
  - {text: cancel the timer}
  - {text: stop the timer}
  - {text: delete my timer}
  - {text: i don't need the timer any more}
  - {text: turn off the countdown}
  - {text: clear the timer please}
- name: get_weather
  description: Tell the weather, here or in a named city, and for a day if one is named.
  parameters:
    type: object
    properties:
      city: {type: string, description: Left out for the local weather.}
      day:
        enum: [today, tomorrow, weekend]
  examples:
  - {text: what's the weather like}
  - text: weather in paris
    arguments: {city: paris}
  - text: will it rain tomorrow
    arguments: {day: tomorrow}
  - text: how warm is it in new york today
    arguments: {city: new york, day: today}
  - text: give me the weekend forecast for oslo
    arguments: {city: oslo, day: weekend}
  - text: do i need an umbrella today
    arguments: {day: today}
  - text: tell me the forecast for cape town
    arguments: {city: cape town}
synonyms:
  previous: [prior, earlier]
  next: [following]
  today: [tonight, this afternoon]
  weekend: [saturday and sunday]
