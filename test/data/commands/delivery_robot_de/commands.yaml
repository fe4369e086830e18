version: 1
commands:
- name: navigate
  description: Zu einem genannten Ort fahren, mit oder ohne Ladung.
  parameters:
    type: object
    properties:
      place:
        enum: [kitchen, reception, mail_room, lab, warehouse, meeting_room_a, meeting_room_b, cafeteria, elevator,
               workshop, server_room, loading_bay]
    required: [place]
  examples:
  - {text: fahr zur Kantine, arguments: {place: cafeteria}}
  - {text: bring das in den Besprechungsraum A, arguments: {place: meeting_room_a}}
  - {text: bitte fahr ins Labor, arguments: {place: lab}}
  - {text: bring diese Kisten ins Lager, arguments: {place: warehouse}}
  - {text: komm zum Empfang, arguments: {place: reception}}
  - {text: triff mich am Aufzug, arguments: {place: elevator}}
  - {text: könntest du rüber zur Werkstatt fahren, arguments: {place: workshop}}
  - {text: du wirst in der Küche gebraucht, arguments: {place: kitchen}}
- name: dock
  description: Zur Ladestation zurückkehren.
  examples:
  - {text: zurück zum Ladegerät}
  - {text: fahr nach Hause und lade dich auf}
  - {text: jetzt andocken}
  - {text: Zeit deinen Akku aufzuladen}
  - {text: parke an deiner Basis}
  - {text: fahr zurück zur Ladestation}
- name: stop
  description: Anhalten und die aktuelle Aufgabe abbrechen.
  examples:
  - {text: stopp}
  - {text: halt}
  - {text: bleib wo du bist}
  - {text: brich die Lieferung ab}
  - {text: warte warte}
  - {text: egal vergiss es}
- name: turn
  description: Auf der Stelle drehen.
  parameters:
    type: object
    properties:
      degrees: {type: number, minimum: -360, maximum: 360, description: In Grad; links ist positiv.}
    required: [degrees]
  examples:
  - {text: dreh dich 30 Grad nach rechts, arguments: {degrees: -30}}
  - {text: dreh dich um sechzig Grad nach links, arguments: {degrees: 60}}
  - {text: dreh dich nach links, arguments: {degrees: 90}}
  - {text: rotiere 15 Grad im Uhrzeigersinn, arguments: {degrees: -15}}
  - {text: schau in die andere Richtung, arguments: {degrees: 180}}
  - {text: schwenk zwanzig Grad nach links, arguments: {degrees: 20}}
- name: drive
  description: Eine Strecke geradeaus fahren.
  parameters:
    type: object
    properties:
      meters: {type: number, minimum: -20, maximum: 20, description: In Metern; vorwärts ist positiv.}
    required: [meters]
  examples:
  - {text: fahr 3 Meter vorwärts, arguments: {meters: 3}}
  - {text: setz einen Meter zurück, arguments: {meters: -1}}
  - {text: roll 50 Zentimeter vor, arguments: {meters: 0.5}}
  - {text: fahr zwei Meter rückwärts, arguments: {meters: -2}}
  - {text: fahr vier Meter geradeaus, arguments: {meters: 4}}
  - {text: geh 20 cm zurück, arguments: {meters: -0.2}}
- name: status
  description: Eine Frage über den Roboter beantworten.
  parameters:
    type: object
    properties:
      topic: {enum: [battery, location, task]}
    required: [topic]
  examples:
  - {text: ist dein Akku schwach, arguments: {topic: battery}}
  - {text: wie ist dein Ladestand, arguments: {topic: battery}}
  - {text: in welchem Raum bist du, arguments: {topic: location}}
  - {text: sag mir deine Position, arguments: {topic: location}}
  - {text: was ist dein aktueller Auftrag, arguments: {topic: task}}
  - {text: bist du gerade beschäftigt, arguments: {topic: task}}
synonyms:
  kitchen: [Küche]
  reception: [Empfang, Rezeption, Lobby]
  mail_room: [Poststelle]
  lab: [Labor]
  warehouse: [Lager]
  meeting_room_a: [Besprechungsraum A]
  meeting_room_b: [Besprechungsraum B]
  cafeteria: [Kantine, Mensa]
  elevator: [Aufzug, Fahrstuhl]
  workshop: [Werkstatt]
  server_room: [Serverraum]
  loading_bay: [Laderampe]
other:
- erzähl mir einen Witz
- ich habe in der Kantine zu Mittag gegessen
- im Labor ist es heute richtig kalt
- vielen Dank
- wer hat gestern Abend das Spiel gewonnen
