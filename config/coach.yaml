# ROS parameters for coach.launch.py. A file given as params_file:= is applied over this one.
# docs/robots.md lists them all.
/**/speech:
  ros__parameters:
    # People stop to think in the middle of an answer.
    pause_s: 1.35

/**/coach:
  ros__parameters:
    script: strengths
    # Finishes the sentence "Please contact ...". Left empty, the coach names help that exists anywhere.
    help_contact: ""
    show_conversation: true
