version: 1
commands:
- name: hand_over
  description: Pick up a tool and hand it to the operator.
  parameters:
    type: object
    properties:
      tool: {type: string, description: The tool's name.}
    required: [tool]
  examples:
  - {text: hand me the torque wrench, arguments: {tool: torque wrench}}
  - {text: pass the calipers, arguments: {tool: calipers}}
  - {text: i need a flat screwdriver, arguments: {tool: flat screwdriver}}
  - {text: give me the 10 mm socket please, arguments: {tool: 10 mm socket}}
  - {text: can you get the hammer for me, arguments: {tool: hammer}}
  - {text: bring the long nose pliers over here, arguments: {tool: long nose pliers}}
- name: put_in_bin
  description: Put a part in one of the bins.
  parameters:
    type: object
    properties:
      part: {type: string, description: The part's name.}
      bin: {enum: [finished, scrap, rework, inspection, cleaning]}
    required: [part, bin]
  examples:
  - {text: put the bracket in the finished bin, arguments: {part: bracket, bin: finished}}
  - {text: throw the cracked gear in scrap, arguments: {part: cracked gear, bin: scrap}}
  - {text: the drive shaft goes to rework, arguments: {part: drive shaft, bin: rework}}
  - {text: place the flange into the inspection bin, arguments: {part: flange, bin: inspection}}
  - {text: please move the pump housing to cleaning, arguments: {part: pump housing, bin: cleaning}}
  - {text: drop the steel washers in the reject bin, arguments: {part: steel washers, bin: scrap}}
  - {text: send the piston to quality control, arguments: {part: piston, bin: inspection}}
- name: move_vertical
  description: Move the gripper straight up or down.
  parameters:
    type: object
    properties:
      millimeters: {type: number, minimum: -500, maximum: 500, description: In millimeters; up is positive.}
    required: [millimeters]
  examples:
  - {text: move up 50 millimeters, arguments: {millimeters: 50}}
  - {text: go down twenty mm, arguments: {millimeters: -20}}
  - {text: raise the arm by 10 centimeters, arguments: {millimeters: 100}}
  - {text: lower it 5 mm, arguments: {millimeters: -5}}
  - {text: lift two hundred millimeters, arguments: {millimeters: 200}}
  - {text: come down by 3 cm please, arguments: {millimeters: -30}}
- name: rotate_wrist
  description: Rotate the wrist.
  parameters:
    type: object
    properties:
      degrees: {type: number, minimum: -180, maximum: 180, description: In degrees; clockwise is positive.}
    required: [degrees]
  examples:
  - {text: rotate the wrist 45 degrees clockwise, arguments: {degrees: 45}}
  - {text: turn thirty degrees counterclockwise, arguments: {degrees: -30}}
  - {text: twist it 10 degrees to the right, arguments: {degrees: 10}}
  - {text: wrist left by sixty degrees, arguments: {degrees: -60}}
  - {text: give it a quarter turn clockwise, arguments: {degrees: 90}}
  - {text: rotate by minus 15 degrees, arguments: {degrees: -15}}
- name: gripper
  description: Open or close the gripper.
  parameters:
    type: object
    properties:
      action: {enum: [open, close]}
    required: [action]
  examples:
  - {text: open the gripper, arguments: {action: open}}
  - {text: close the gripper, arguments: {action: close}}
  - {text: let go, arguments: {action: open}}
  - {text: grip it, arguments: {action: close}}
  - {text: release the part please, arguments: {action: open}}
  - {text: shut your jaws, arguments: {action: close}}
- name: set_speed
  description: Set how fast the arm moves.
  parameters:
    type: object
    properties:
      percent: {type: integer, minimum: 1, maximum: 100, description: In percent of full speed.}
    required: [percent]
  examples:
  - {text: set the speed to 40 percent, arguments: {percent: 40}}
  - {text: slow down to ten percent, arguments: {percent: 10}}
  - {text: speed 75, arguments: {percent: 75}}
  - {text: run at half speed, arguments: {percent: 50}}
  - {text: full speed, arguments: {percent: 100}}
  - {text: please work at 20% speed, arguments: {percent: 20}}
- name: home
  description: Return to the home position.
  examples:
  - {text: go home}
  - {text: return to the home position}
  - {text: park the arm}
  - {text: back to your starting pose}
  - {text: fold yourself away}
  - {text: home all axes}
- name: pause
  description: Stop moving and hold the position.
  examples:
  - {text: pause}
  - {text: stop}
  - {text: hold on a moment}
  - {text: wait there}
  - {text: don't move}
  - {text: halt the program}
- name: resume
  description: Carry on after a pause.
  examples:
  - {text: resume}
  - {text: carry on}
  - {text: continue the job}
  - {text: okay keep going}
  - {text: you can start again}
  - {text: go ahead}
synonyms:
  scrap: [reject, waste]
  finished: [done, good parts]
  inspection: [quality control, qc]
  cleaning: [wash]
