# ROS parameters for intent.launch.py. A file given as params_file:= is applied over this one.
/**/speech:
  ros__parameters:
    # Commands are said in one breath.
    pause_s: 0.5
