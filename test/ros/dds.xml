<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS drops a response if it has not discovered the caller within 100 ms, as can happen on a busy machine. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <data_writer profile_name="service">
    <qos>
      <reliability>
        <max_blocking_time><sec>10</sec></max_blocking_time>
      </reliability>
    </qos>
    <historyMemoryPolicy>PREALLOCATED_WITH_REALLOC</historyMemoryPolicy>
  </data_writer>
</profiles>
