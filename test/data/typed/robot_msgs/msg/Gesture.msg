uint8 repeats

uint8 REST=0
uint8 WAVE=1
uint8 POINT=2
uint8 NOD=3
uint8 SHRUG=4
uint8 BOW=5
uint8 CLAP=6
uint8 action

int16 MIN_FORCE=0
int16 MAX_FORCE=100
int16 force

uint32 LEFT_ARM=1
uint32 RIGHT_ARM=2
uint32 HEAD=4
uint32 limbs

float32 reach  # [m]
