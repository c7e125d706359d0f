from intent_recognition.cli.main import main

main()
