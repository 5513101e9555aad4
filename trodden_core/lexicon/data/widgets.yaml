# Grammar for the gestures and widgets.
grammar:
  hover: rest the mouse on, 鼠标放在, 鼠标放到, 鼠标停在, 鼠标停留在, 鼠标移至
  field: slider, 滑块, 滑动条, 滑杆
  becomes: 调到, 调至, 调为, 调成, 调整到, 调整为, 调节到
