<?php
$password = 'Bench-pass-2024';
$directory = '../data';
