cmake_minimum_required(VERSION 3.16)
project(intent_recognition)

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)
find_package(builtin_interfaces REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(std_msgs REQUIRED)

file(GLOB interfaces RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS msg/*.msg srv/*.srv)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES builtin_interfaces std_msgs)

# CMake refuses to export an include folder inside the source tree, which is where .venv keeps numpy's.
if(TARGET ${PROJECT_NAME}__rosidl_generator_py)
  get_target_property(includes ${PROJECT_NAME}__rosidl_generator_py INTERFACE_INCLUDE_DIRECTORIES)
endif()
if(includes)
  list(TRANSFORM includes REPLACE "^(/.*)" "$<BUILD_INTERFACE:\\1>")
  set_target_properties(${PROJECT_NAME}__rosidl_generator_py PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${includes}")
endif()

# Before Lyrical, ament_python_install_package clashes with the generated package of the same name.
set(python_package ${PYTHON_INSTALL_DIR}/${PROJECT_NAME})
install(DIRECTORY ${PROJECT_NAME}/ DESTINATION ${python_package} PATTERN __pycache__ EXCLUDE)
install(DIRECTORY config models DESTINATION ${python_package})
install(DIRECTORY msg/ DESTINATION ${python_package}/definitions)
install(DIRECTORY launch config DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)

foreach(node microphone speech intent coach voice recorder)
  install(PROGRAMS scripts/node DESTINATION lib/${PROJECT_NAME} RENAME ${node}_node)
endforeach()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
