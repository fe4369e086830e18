version: 1
commands:
- name: adjust_bed
  description: Raise or lower a section of the bed by an angle.
  parameters:
    type: object
    properties:
      section: {enum: [head, knees, feet]}
      degrees: {type: number, minimum: -60, maximum: 60, description: In degrees; up is positive.}
    required: [section, degrees]
  examples:
  - {text: raise the head by 20 degrees, arguments: {section: head, degrees: 20}}
  - {text: lower my feet ten degrees, arguments: {section: feet, degrees: -10}}
  - {text: knees up 15 degrees please, arguments: {section: knees, degrees: 15}}
  - {text: put the backrest down by thirty degrees, arguments: {section: head, degrees: -30}}
  - {text: can you lift the foot end 5 degrees, arguments: {section: feet, degrees: 5}}
  - {text: bring my knees down 10 degrees, arguments: {section: knees, degrees: -10}}
  - {text: i want my head forty degrees higher, arguments: {section: head, degrees: 40}}
- name: call_staff
  description: Ask a member of staff to come to the bed.
  parameters:
    type: object
    properties:
      role: {enum: [nurse, doctor, physiotherapist, porter, cleaner, chaplain]}
    required: [role]
  examples:
  - {text: call the nurse, arguments: {role: nurse}}
  - {text: i need a doctor, arguments: {role: doctor}}
  - {text: can you get the physio to come, arguments: {role: physiotherapist}}
  - {text: send a porter please, arguments: {role: porter}}
  - {text: ask the cleaner to come in, arguments: {role: cleaner}}
  - {text: i would like to see the chaplain, arguments: {role: chaplain}}
  - {text: get me a nurse quickly, arguments: {role: nurse}}
- name: set_light
  description: Switch one of the lights on or off.
  parameters:
    type: object
    properties:
      light: {enum: [ceiling, reading, night]}
      state: {enum: ["on", "off"]}
    required: [light, state]
  examples:
  - {text: turn on the reading light, arguments: {light: reading, state: "on"}}
  - {text: switch the ceiling light off, arguments: {light: ceiling, state: "off"}}
  - {text: night light on, arguments: {light: night, state: "on"}}
  - {text: please put the main light on, arguments: {light: ceiling, state: "on"}}
  - {text: could you turn off the night light, arguments: {light: night, state: "off"}}
  - {text: i want the reading lamp off, arguments: {light: reading, state: "off"}}
- name: tv_channel
  description: Show a television channel, by its number.
  parameters:
    type: object
    properties:
      channel: {type: integer, minimum: 1, maximum: 199}
    required: [channel]
  examples:
  - {text: switch to channel 4, arguments: {channel: 4}}
  - {text: put channel twelve on, arguments: {channel: 12}}
  - {text: change the tv to 31, arguments: {channel: 31}}
  - {text: i want to watch channel seven, arguments: {channel: 7}}
  - {text: channel 101 please, arguments: {channel: 101}}
  - {text: show channel two on the television, arguments: {channel: 2}}
- name: order_food
  description: Order something to eat or drink from the kitchen.
  parameters:
    type: object
    properties:
      item: {type: string, description: The food or drink.}
    required: [item]
  examples:
  - {text: order a cheese sandwich, arguments: {item: cheese sandwich}}
  - {text: i would like some tomato soup, arguments: {item: tomato soup}}
  - {text: can i have orange juice please, arguments: {item: orange juice}}
  - {text: get me a yogurt from the kitchen, arguments: {item: yogurt}}
  - {text: i'll have the fish pie for dinner, arguments: {item: fish pie}}
  - {text: bring me toast with jam, arguments: {item: toast with jam}}
  - {text: please order coffee for me, arguments: {item: coffee}}
- name: phone
  description: Make a telephone call to a relative, a friend or another contact.
  parameters:
    type: object
    properties:
      person: {type: string, description: Who to phone.}
    required: [person]
  examples:
  - {text: phone Margaret, arguments: {person: Margaret}}
  - {text: call my daughter, arguments: {person: my daughter}}
  - {text: give uncle joe a ring, arguments: {person: uncle joe}}
  - {text: can you dial peter walsh for me, arguments: {person: peter walsh}}
  - {text: i want to talk to mum on the phone, arguments: {person: mum}}
  - {text: make a call to sam please, arguments: {person: sam}}
- name: report_pain
  description: Record the patient's current pain level.
  parameters:
    type: object
    properties:
      level: {type: integer, minimum: 0, maximum: 10, description: From 0 (no pain) to 10 (the worst).}
    required: [level]
  examples:
  - {text: my pain is a six, arguments: {level: 6}}
  - {text: record pain level 3, arguments: {level: 3}}
  - {text: it hurts about eight out of ten, arguments: {level: 8}}
  - {text: put my pain down as 2, arguments: {level: 2}}
  - {text: i have no pain at all, arguments: {level: 0}}
  - {text: the pain is at five right now, arguments: {level: 5}}
- name: ask
  description: Answer a question about the stay.
  parameters:
    type: object
    properties:
      topic: {enum: [time, next_meal, next_medication, visiting_hours, discharge]}
    required: [topic]
  examples:
  - {text: what time is it, arguments: {topic: time}}
  - {text: tell me the time, arguments: {topic: time}}
  - {text: when is lunch, arguments: {topic: next_meal}}
  - {text: how long until the next meal, arguments: {topic: next_meal}}
  - {text: when is my next medication, arguments: {topic: next_medication}}
  - {text: are my pills due soon, arguments: {topic: next_medication}}
  - {text: what are the visiting hours, arguments: {topic: visiting_hours}}
  - {text: when can people come and see me, arguments: {topic: visiting_hours}}
  - {text: when can i go home, arguments: {topic: discharge}}
  - {text: what is my discharge date, arguments: {topic: discharge}}
synonyms:
  head: [backrest, head end]
  feet: [foot end, footrest]
  physiotherapist: [physio]
  doctor: [physician]
  cleaner: [housekeeping]
  ceiling: [main, overhead]
other:
- good morning
- the nurse was very kind
- my daughter called yesterday
- i did not like the soup
- what is the capital of peru
- thank you very much
