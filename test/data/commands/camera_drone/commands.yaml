version: 1
commands:
- name: take_off
  description: Take off and hover.
  examples:
  - {text: take off}
  - {text: launch the drone}
  - {text: get in the air}
  - {text: lift off now}
  - {text: start flying please}
  - {text: time to get airborne}
- name: land
  description: Land on the spot.
  examples:
  - {text: land}
  - {text: land right here}
  - {text: touch down now}
  - {text: bring it down to the ground}
  - {text: please set down gently}
  - {text: end the flight}
- name: change_height
  description: Climb or descend by a height.
  parameters:
    type: object
    properties:
      meters: {type: number, minimum: -50, maximum: 50, description: In meters; up is positive.}
    required: [meters]
  examples:
  - text: climb 5 meters
    arguments: {meters: 5}
  - text: go down two meters
    arguments: {meters: -2}
  - text: descend by 10 meters
    arguments: {meters: -10}
  - text: fly up fifteen meters
    arguments: {meters: 15}
  - text: drop 50 centimeters
    arguments: {meters: -0.5}
  - text: can you get three meters higher
    arguments: {meters: 3}
  - text: come a meter lower
    arguments: {meters: -1}
- name: yaw
  description: Rotate on the spot.
  parameters:
    type: object
    properties:
      degrees: {type: number, minimum: -360, maximum: 360, description: In degrees; right (clockwise) is positive.}
    required: [degrees]
  examples:
  - text: yaw right 45 degrees
    arguments: {degrees: 45}
  - text: turn left thirty degrees
    arguments: {degrees: -30}
  - text: rotate 90 degrees clockwise
    arguments: {degrees: 90}
  - text: spin 60 degrees counterclockwise
    arguments: {degrees: -60}
  - text: turn around
    arguments: {degrees: 180}
  - text: turn left
    arguments: {degrees: -90}
  - text: pan ten degrees to the right
    arguments: {degrees: 10}
- name: fly_to
  description: Fly to a saved waypoint.
  parameters:
    type: object
    properties:
      waypoint:
        enum: [home, bridge, lighthouse, north_field, south_field, barn, water_tower, lake, parking_lot]
    required: [waypoint]
  examples:
  - text: fly to the bridge
    arguments: {waypoint: bridge}
  - text: go to the north field
    arguments: {waypoint: north_field}
  - text: return home
    arguments: {waypoint: home}
  - text: head over to the lighthouse
    arguments: {waypoint: lighthouse}
  - text: please make your way to the barn
    arguments: {waypoint: barn}
  - text: next waypoint is the lake
    arguments: {waypoint: lake}
  - text: take the drone to the parking lot
    arguments: {waypoint: parking_lot}
- name: take_photo
  description: Take a photo, in a special mode if one is named.
  parameters:
    type: object
    properties:
      mode:
        enum: [panorama, hdr, burst, night, portrait]
  examples:
  - {text: take a photo}
  - {text: snap a picture}
  - text: shoot a panorama
    arguments: {mode: panorama}
  - text: take an hdr shot
    arguments: {mode: hdr}
  - text: get a picture in night mode
    arguments: {mode: night}
  - text: capture a burst
    arguments: {mode: burst}
  - text: one portrait photo please
    arguments: {mode: portrait}
- name: record_video
  description: Start or stop recording video.
  parameters:
    type: object
    properties:
      recording: {type: boolean, description: 'True starts, false stops.'}
    required: [recording]
  examples:
  - text: start recording
    arguments: {recording: true}
  - text: stop recording
    arguments: {recording: false}
  - text: record a video
    arguments: {recording: true}
  - text: end the video
    arguments: {recording: false}
  - text: begin filming now
    arguments: {recording: true}
  - text: that's enough filming
    arguments: {recording: false}
- name: set_lights
  description: Switch the lights on or off.
  parameters:
    type: object
    properties:
      enabled: {type: boolean, description: True is on.}
    required: [enabled]
  examples:
  - text: lights on
    arguments: {enabled: true}
  - text: turn off the lights
    arguments: {enabled: false}
  - text: switch the leds on
    arguments: {enabled: true}
  - text: disable the lights
    arguments: {enabled: false}
  - text: give me some light
    arguments: {enabled: true}
  - text: lights out please
    arguments: {enabled: false}
- name: follow
  description: Follow a person, animal or thing, keeping it in the picture.
  parameters:
    type: object
    properties:
      target: {type: string, description: What to follow.}
    required: [target]
  examples:
  - text: follow the red car
    arguments: {target: red car}
  - text: track that cyclist
    arguments: {target: cyclist}
  - text: follow me
    arguments: {target: me}
  - text: stay with the man in the yellow jacket
    arguments: {target: man in the yellow jacket}
  - text: keep the boat in frame
    arguments: {target: boat}
  - text: please chase the dog
    arguments: {target: dog}
  - text: lock on to the white van
    arguments: {target: white van}
synonyms:
  home: [base, launch point]
  parking_lot: [car park]
  panorama: [pano, panoramic]
  night: [low light]
  hdr: [high dynamic range]
