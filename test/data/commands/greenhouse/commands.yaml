version: 1
commands:
- name: water_bed
  description: Water one bed with an amount of water.
  parameters:
    type: object
    properties:
      bed:
        enum: [north_bed, south_bed, east_bed, west_bed, herb_bed, seedling_bed]
      litres: {type: number, minimum: 0.1, maximum: 100, description: In litres.}
    required: [bed, litres]
  examples:
  - text: water the north bed with 5 litres
    arguments: {bed: north_bed, litres: 5}
  - text: give the herb bed two litres
    arguments: {bed: herb_bed, litres: 2}
  - text: ten litres on the south bed please
    arguments: {bed: south_bed, litres: 10}
  - text: irrigate the east bed with 20 liters
    arguments: {bed: east_bed, litres: 20}
  - text: the seedling bed needs 500 millilitres
    arguments: {bed: seedling_bed, litres: 0.5}
  - text: pour eight litres of water on the west bed
    arguments: {bed: west_bed, litres: 8}
  - text: can you water the herbs with half a litre
    arguments: {bed: herb_bed, litres: 0.5}
- name: set_temperature
  description: Set the target air temperature.
  parameters:
    type: object
    properties:
      celsius: {type: number, minimum: 5, maximum: 40, description: In degrees Celsius.}
    required: [celsius]
  examples:
  - text: set the temperature to 22 degrees
    arguments: {celsius: 22}
  - text: heat the greenhouse to twenty five
    arguments: {celsius: 25}
  - text: cool it down to 18 degrees
    arguments: {celsius: 18}
  - text: keep it at 20 celsius
    arguments: {celsius: 20}
  - text: thermostat to sixteen please
    arguments: {celsius: 16}
  - text: i want 24 degrees in here
    arguments: {celsius: 24}
- name: set_vents
  description: Open or close the vents; all of them unless a group is named.
  parameters:
    type: object
    properties:
      state:
        enum: [open, closed]
      group:
        enum: [roof, side]
    required: [state]
  examples:
  - text: open the vents
    arguments: {state: open}
  - text: close the vents
    arguments: {state: closed}
  - text: open the roof vents
    arguments: {state: open, group: roof}
  - text: shut the side vents please
    arguments: {state: closed, group: side}
  - text: let some fresh air in
    arguments: {state: open}
  - text: can you close the vents in the roof
    arguments: {state: closed, group: roof}
  - text: i want the side vents open
    arguments: {state: open, group: side}
- name: move_item
  description: Carry something from one place to another.
  parameters:
    type: object
    properties:
      item: {type: string, description: The thing to carry.}
      source:
        enum: [potting_bench, shed, cold_frame, entrance, compost_heap, top_shelf, packing_table]
        description: Where it is now.
      destination:
        enum: [potting_bench, shed, cold_frame, entrance, compost_heap, top_shelf, packing_table]
        description: Where it should go.
    required: [item, source, destination]
  examples:
  - text: move the seed trays from the shed to the potting bench
    arguments: {item: seed trays, source: shed, destination: potting_bench}
  - text: carry the watering can from the entrance to the cold frame
    arguments: {item: watering can, source: entrance, destination: cold_frame}
  - text: bring the empty pots to the shed from the top shelf
    arguments: {item: empty pots, source: top_shelf, destination: shed}
  - text: take the dead leaves from the potting bench to the compost heap
    arguments: {item: dead leaves, source: potting_bench, destination: compost_heap}
  - text: fetch a crate from the shed and put it on the packing table
    arguments: {item: crate, source: shed, destination: packing_table}
  - text: please transfer the orchids from the cold frame to the top shelf
    arguments: {item: orchids, source: cold_frame, destination: top_shelf}
  - text: the boxes on the packing table go to the entrance
    arguments: {item: boxes, source: packing_table, destination: entrance}
- name: harvest
  description: Harvest one or more crops.
  parameters:
    type: object
    properties:
      crops:
        type: array
        items:
          enum: [tomatoes, cucumbers, peppers, lettuce, basil, strawberries, zucchini, eggplant, spinach]
        minItems: 1
        uniqueItems: true
    required: [crops]
  examples:
  - text: harvest the tomatoes
    arguments:
      crops: [tomatoes]
  - text: pick the cucumbers and peppers
    arguments:
      crops: [cucumbers, peppers]
  - text: cut some basil
    arguments:
      crops: [basil]
  - text: gather lettuce spinach and strawberries
    arguments:
      crops: [lettuce, spinach, strawberries]
  - text: time to bring in the zucchini
    arguments:
      crops: [zucchini]
  - text: please pick the eggplant and the tomatoes
    arguments:
      crops: [eggplant, tomatoes]
- name: get_reading
  description: Report a sensor reading.
  parameters:
    type: object
    properties:
      reading:
        enum: [temperature, humidity, soil_moisture, co2, light_level, tank_level]
    required: [reading]
  examples:
  - text: what's the temperature
    arguments: {reading: temperature}
  - text: how humid is it
    arguments: {reading: humidity}
  - text: check the soil moisture
    arguments: {reading: soil_moisture}
  - text: give me the co2 reading
    arguments: {reading: co2}
  - text: how bright is it in here
    arguments: {reading: light_level}
  - text: how much water is left in the tank
    arguments: {reading: tank_level}
  - text: tell me the humidity
    arguments: {reading: humidity}
- name: set_grow_lights
  description: Switch the grow lights on or off.
  parameters:
    type: object
    properties:
      enabled: {type: boolean, description: True is on.}
    required: [enabled]
  examples:
  - text: turn on the grow lights
    arguments: {enabled: true}
  - text: grow lights off
    arguments: {enabled: false}
  - text: switch the lamps on
    arguments: {enabled: true}
  - text: shut off the lights please
    arguments: {enabled: false}
  - text: give the plants some light
    arguments: {enabled: true}
  - text: no more light for today
    arguments: {enabled: false}
- name: stop_watering
  description: Stop any watering in progress.
  examples:
  - {text: stop watering}
  - {text: turn off the water}
  - {text: that's enough water}
  - {text: cancel the irrigation}
  - {text: shut the sprinklers off}
  - {text: please stop the pump}
synonyms:
  herb_bed: [herbs]
  seedling_bed: [seedlings, nursery bed]
  zucchini: [courgette, courgettes]
  eggplant: [aubergine, aubergines]
  potting_bench: [workbench]
  entrance: [front door]
  co2: [carbon dioxide]
  closed: [shut]
other: [what a lovely day, the cucumbers taste great this year, i left my phone in the shed, thank you very much, tell me
    a joke, who is coming to the market on saturday]
