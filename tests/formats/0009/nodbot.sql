BEGIN TRANSACTION;
CREATE TABLE account (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	channel VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	username VARCHAR NOT NULL, 
	CONSTRAINT uq_account_channel_address UNIQUE (channel, address), 
	CONSTRAINT fk_account_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_account_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "account" VALUES(1,1,1,'telegram','1001','alice');
INSERT INTO "account" VALUES(2,2,2,'telegram','1002','bob');
CREATE TABLE action (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	"key" VARCHAR NOT NULL, 
	batch VARCHAR NOT NULL, 
	turn_id INTEGER, 
	conversation_id INTEGER, 
	agent VARCHAR NOT NULL, 
	purpose VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	tool VARCHAR NOT NULL, 
	app VARCHAR NOT NULL, 
	arguments JSON NOT NULL, 
	undoes INTEGER, 
	state VARCHAR NOT NULL, 
	doubt VARCHAR, 
	effect VARCHAR, 
	title VARCHAR NOT NULL, 
	target VARCHAR NOT NULL, 
	version VARCHAR NOT NULL, 
	shown VARCHAR NOT NULL, 
	area VARCHAR NOT NULL, 
	undoable BOOLEAN NOT NULL, 
	told BOOLEAN NOT NULL, 
	off_record BOOLEAN NOT NULL, 
	job VARCHAR NOT NULL, 
	reasons JSON NOT NULL, 
	restored BOOLEAN NOT NULL, 
	approval_id INTEGER, 
	grant_id INTEGER, 
	result VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	started DATETIME, 
	ended DATETIME, 
	CONSTRAINT fk_action_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_action_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "action" VALUES(1,'person:1',0,0,'["step:9"]',1,1,'',0,'71a0d25dc562f8020634956f','step:10',5,1,'main','request','see to it','remember','memory','{"text":"The dog is called Rex"}',NULL,'done',NULL,'note','Keep a note','The dog is called Rex','','','',1,1,0,'','[]',0,NULL,NULL,'Remembered: The dog is called Rex','2027-01-04 02:04:03.563816','2027-01-04 02:04:03.599180','2027-01-04 02:04:03.620357');
INSERT INTO "action" VALUES(2,'person:1',0,0,'["step:9"]',1,1,'',0,'867545da91aa21c0668e674f','step:10',5,1,'main','request','see to it','keep_lesson','memory','{"text":"Be brief","about":"x"}',NULL,'done',NULL,'note','Keep a lesson','Be brief','','','',1,1,0,'','[]',0,NULL,NULL,'Lesson kept: Be brief','2027-01-04 02:04:03.573786','2027-01-04 02:04:03.627183','2027-01-04 02:04:03.642772');
INSERT INTO "action" VALUES(3,'person:1',0,0,'["step:18"]',1,1,'',0,'069027c132119a9c454bb7c0','step:19',9,1,'main','request','see to it','write_file','files','{"path":"notes/a.txt","content":"The boiler was serviced in May.","append":true}',NULL,'done',NULL,'write','Create a file','notes/a.txt','absent','5eb58abb09d7de8c76b0c6c0d62628fff0a1484c63ed57edb83aee86ff3f0af6','notes/',1,0,0,'','[]',0,1,NULL,'Saved notes/a.txt.','2027-01-04 22:04:04.237841','2027-01-04 22:04:04.347566','2027-01-04 22:04:04.382922');
INSERT INTO "action" VALUES(4,'person:1',1,0,'["step:21"]',1,1,'',0,'600fac27abf0588bc2e63811','step:22',10,1,'main','request','see to it','read_file','files','{"path":"long.txt"}',NULL,'done',NULL,'read','Read a file','long.txt','','','',0,0,0,'','[]',0,NULL,NULL,'filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler 
[Characters 0 to 5733 of 17500. For more, call read_result(result=4, start=5733).]','2027-01-04 22:04:04.475420','2027-01-04 22:04:04.482073','2027-01-04 22:04:04.514115');
INSERT INTO "action" VALUES(5,'person:1',1,0,'["step:24","origin:1"]',1,1,'',0,'fc2929b5938aa550feecb9f6','step:25',11,1,'main','request','see to it','search_documents','documents','{"query":"boiler"}',NULL,'done',NULL,'read','Search in documents','all your files','','','',0,0,0,'','[]',0,NULL,NULL,'[notes/a.txt]
The boiler was serviced in May.','2027-01-04 22:04:04.594730','2027-01-04 22:04:04.603069','2027-01-04 22:04:04.689758');
INSERT INTO "action" VALUES(6,'person:1',1,0,'["step:27"]',1,1,'',0,'efb7d6a96e69481bca295f5a','step:28',12,1,'main','request','see to it','add_skill','skills','{"path":"reports"}',NULL,'done',NULL,'irreversible','Set up a skill','weekly-report (reports/SKILL.md)','7fe1c294e1255cabd4ea063c92fb5a122ebdca13edda3fb8e4fff7232bd4e499','c5d6c7108dd810d019bc64b267f71ac35899e125020d2dbf270a102fefd487f9','',0,0,0,'','[]',0,2,NULL,'The skill weekly-report is set up.','2027-01-04 22:04:04.798575','2027-01-04 22:04:04.923182','2027-01-04 22:04:04.940642');
INSERT INTO "action" VALUES(7,'person:1',0,0,'[]',1,1,'',0,'714ce5897a8439db45b26c4e','command:ea516699ba996511',NULL,NULL,'','command','/agent','set_agent','agents','{"name":"scout","persona":"Finds things out"}',NULL,'done',NULL,'irreversible','Set up an agent','scout','Finds things out
Skills: –
Tools: all
Model: the default, usual','4f7a8aaebf547df671c702b3c0f8556badfa405dbf3829365cc3b0df50493a7a','',0,0,0,'','[]',0,3,NULL,'The agent scout is ready. /agent use scout switches to it.','2027-01-04 22:04:05.037319','2027-01-04 22:04:05.104692','2027-01-04 22:04:05.133309');
INSERT INTO "action" VALUES(8,'person:1',0,0,'[]',1,1,'',0,'a1b3a3909e2e7a89a0b4c583','command:df2ab80585acad4e',NULL,NULL,'','command','/run flow','run_workflow','team','{"name":"flow","inputs":"","when":""}',NULL,'done',NULL,'irreversible','Run a workflow','flow','7156aeeb6690c76348b1652fb4b0b1cd7525a0cd814d4e6b3cc23aaa9c933f7d','e49326797ef7fa6143b7d1a3e9bb801630db42168585ea8865470c9dd8b5cf69','',0,0,0,'','[]',0,4,NULL,'Task 1 has begun. /tasks shows it.','2027-01-04 22:04:05.188574','2027-01-04 22:04:05.328547','2027-01-04 22:04:05.457692');
INSERT INTO "action" VALUES(9,'person:1',0,0,'["list_item:1","list_item:2"]',1,1,'',0,'3b837013b0fdfb625aa96f86','command:43200c498b43c3d7',NULL,NULL,'','command','/list','add_to_list','lists','{"name":"shopping","items":["flour","yeast"]}',NULL,'done',NULL,'note','Add to a list','shopping','','','',1,0,0,'','[]',0,NULL,NULL,'Added to shopping: flour, yeast','2027-01-04 22:04:05.675407','2027-01-04 22:04:05.692049','2027-01-04 22:04:05.756369');
INSERT INTO "action" VALUES(10,'person:1',0,0,'[]',1,1,'',0,'9955d684fe7ae8989db45027','command:4d3ae68678fff6d6',NULL,NULL,'','command','/connect safe','connect_account','accounts','{"service":"safe","credentials":1}',NULL,'done',NULL,'read','Connect an account','safe','','','',0,0,0,'','[]',0,NULL,NULL,'Connected Safe: attic.','2027-01-04 22:04:06.845463','2027-01-04 22:04:06.867135','2027-01-04 22:04:06.896316');
INSERT INTO "action" VALUES(11,'person:1',0,0,'[]',1,1,'',0,'ee8096a67b9f23ab973885c5','command:e28d9834f974e4c6',NULL,NULL,'','command','','forget','data','{"words":"(forgotten)"}',NULL,'done','stopped','irreversible','Forget','','','','',0,0,0,'','[]',0,5,NULL,'Forgotten.','2027-01-04 22:04:07.612147','2027-01-04 22:04:07.878421','2027-01-04 22:04:08.079640');
INSERT INTO "action" VALUES(12,'person:1',0,0,'[]',1,1,'',0,'cd66e856ca51ed3050d4c052','command:314e94acaa40e8af',NULL,NULL,'','command','/remind in 2 days water the fern','set_reminder','reminders','{"when":"in 2 days water the fern","text":"water the fern","until_done":false,"only_me":false}',NULL,'done',NULL,'note','Set a reminder','water the fern','','','',1,0,0,'','[]',0,NULL,NULL,'Reminder set for Thu 2027-01-07 06:04:08 (Asia/Shanghai): water the fern','2027-01-04 22:04:08.228710','2027-01-04 22:04:08.239466','2027-01-04 22:04:08.266158');
INSERT INTO "action" VALUES(13,'person:1',1,0,'["step:34"]',1,1,'',0,'d59484abd57f3eca1ac2b00c','step:35',16,1,'main','request','see to it','write_file','files','{"path":"waiting.txt","content":"approved after the upgrade","append":true}',NULL,'pending',NULL,'write','Create a file','waiting.txt','absent','7f7d9cd1607db45efb5ebf02f6967ed36fef3cd2e3c6d4efb41f4b2812d95712','/',1,0,0,'','[]',0,6,NULL,'','2027-01-04 22:04:08.329773',NULL,NULL);
CREATE TABLE agent (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	persona VARCHAR NOT NULL, 
	skills JSON NOT NULL, 
	tools JSON, 
	model VARCHAR NOT NULL, 
	preset VARCHAR NOT NULL, 
	removed BOOLEAN NOT NULL, 
	CONSTRAINT uq_agent_person_id_name UNIQUE (person_id, name), 
	CONSTRAINT fk_agent_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "agent" VALUES(1,'person:1',0,0,'[]',1,'scout','Finds things out','[]','null','','usual',0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
CREATE TABLE approval (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	card BLOB, 
	private BOOLEAN NOT NULL, 
	offers_always BOOLEAN NOT NULL, 
	is_open BOOLEAN NOT NULL, 
	outcome VARCHAR NOT NULL, 
	expires DATETIME NOT NULL, 
	CONSTRAINT fk_approval_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_approval_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "approval" VALUES(1,1,1,'',0,NULL,0,1,0,'✅ Approved, from now on too. /revoke takes that back.','2027-01-05 22:04:04.255631');
INSERT INTO "approval" VALUES(2,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:04.851244');
INSERT INTO "approval" VALUES(3,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:05.052232');
INSERT INTO "approval" VALUES(4,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:05.251130');
INSERT INTO "approval" VALUES(5,1,1,'',0,NULL,1,0,0,'✅ Approved.','2027-01-05 22:04:07.734517');
INSERT INTO "approval" VALUES(6,1,1,'',0,X'3B07A970E58D417E41089A9DC18388B96F764B60BB26F665C6132B494B2218F0086253FCF30143BB4921D46A5638F577E9C2F50D86FDDF281EF9735E35E646D5F6ACEA88AB06779D2E6682C1CF20735C384CB3FF2B5D222694F96F474D8C44569B07A78F69038C8A7FF86C3B4454A829C991BA77FAFA755A788D5C0B8B47B996851E1EF929EABC34E6C535FD5AFB42A14CC0C20E7A6AEB95679E5B2AFA426599FBEFA88F84EE69A7669F9FCF821297287A48FC2FA04E5FD039222A7145C631DFAFD9C676FB609E34B2AE4F46E33553C04FDD417903D3C28EA6C71BF8BBA53525491F5CAF1963BFB8E11C919EE8C7041C5BDE0531E5AA2F691C5E807B6AEF82A0460DB33BD4A247559C306F427D7B6DC4E329688A102FA20440F9352BD7AE5F18B509AABAEA0CCD7298DEB1C0031D85FC31CAE4C81C43F627791B60968CDA200739486B57C6885EF591C71C237CF319DF06D606B352D7494FAC9A46C85242258E1AA354870264BB18FC6329BC928EC5A1591D7845125A6E68FD4B72EB8E5722F77A3FA281DF4C4E8CBE933D24FECDCEDD78885901F9F36CBE9C4286CF9F2795134C74E3951E432D6B62F2CFF930C6D84E54A9C087882DF6506B06956E6196592981837B475CF033E6FE72C8E5BB1E1C22E029CE659A98DE3B46BC96E4CDC1CB0FCE36F526E9A289E0981216C8A22856CF161CCFC3D9F4FEA3F06C6DB59F987B7111681F6F1D2E0F374CB80AB61565AE9C5BAE2F66A6068332E18DD0FF52195A8F9D277ACC9620AA1058272867974ABB35CC0E4E2BFF87F9B6E06E58BC43C0C53DC0C8345C6C73A98BCA08FB7CAE30DB750C4E504A42312924B9F99E17ED17B3B471004084D1152C7784793B06EC67D40951D1C7341F7AF57CDC85385C',0,1,1,'','2027-01-05 22:04:08.342678');
CREATE TABLE artefact (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	task_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_artefact_task_id_name_version UNIQUE (task_id, name, version), 
	CONSTRAINT fk_artefact_task_id FOREIGN KEY(task_id) REFERENCES task (id)
);
INSERT INTO "artefact" VALUES(1,'person:1',1,0,'["stage:1"]',1,'a',1,'stage:1','drafted','2027-01-04 22:04:05.571582');
CREATE TABLE audit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at DATETIME NOT NULL, 
	person_id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	tool VARCHAR NOT NULL, 
	payload VARCHAR, 
	salt VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	previous VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	signature VARCHAR NOT NULL
);
INSERT INTO "audit" VALUES(1,'2027-01-04 02:00:00.588345',1,'admitted','','{"target": "1001", "person": 1, "via": "config"}','39df14b09bb49036f67c7a29f523df01','9a9422c245083209eec583e7596c0ddbcba9bebac460615d792288b507d3fbe9','','b1aeea28cca49e0a628019563a6f9b1f701ba25e3e7ffb1d170c91d33523c758','0d4068b382f9c2a24ff1489a325067c69b6ee8020077f91d3f1d95fb9efa8e6a5b421c1542a3e1da46660279f55c5cb935862c71a5284d629bdeb425fe7b4908');
INSERT INTO "audit" VALUES(2,'2027-01-04 02:00:00.596556',1,'admitted','','{"target": "1002", "person": 2, "via": "config"}','aee161fafda1154d1c4c5f89397ea538','d76b5fc4ed4277201c2f62e796be30330a5640d5a723d287cfc90e6c28ad9c88','b1aeea28cca49e0a628019563a6f9b1f701ba25e3e7ffb1d170c91d33523c758','69c744fc872fdac8fdf9eecfdfeb842a41fdf651b89091cc5b1f23dccd6666ee','dd869b018d0d3a2fa2152128f2911ce11a64c17e1cb0c06d3d2a873f3fa163dbf05670315f87dade7d90d457395d4cb720c4cca5b493f96a50f3fa102b973001');
INSERT INTO "audit" VALUES(3,'2027-01-04 02:00:00.597783',2,'admitted','','{"target": "1002", "person": 2, "via": "config"}','c044bbb0ff3757e586e3a274542ad0d2','0dc3a979ea5347da5c763c8558ff47788690fbbcbb5dc5ca6e1c7876d4b0cc8f','69c744fc872fdac8fdf9eecfdfeb842a41fdf651b89091cc5b1f23dccd6666ee','75a7949753dd9cf93ffd846d3cf6a49361e7fb91834a818852d13c7860d8eea7','f82feccc73a487bc901b8939e3f8d53e11fd82b692f814921ef7754299ebf59998f378ea1205019de632102b062fea008910a1eb58ba6f5ffe8ec72c6ccf650d');
INSERT INTO "audit" VALUES(4,'2027-01-04 02:04:03.604132',1,'started','remember','{"target": "The dog is called Rex", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 1, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkwMjgyNDMsImV4cCI6MTc5OTAzMDA0MywianRpIjoiMSIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InJlbWVtYmVyIiwiYXJncyI6IjczODUzNDZiZjc4ZGUwMjc5OGU5Yjc5NGVjNmEzYWY5NmEyZjk1Y2Q1Yzg1YzJjYmQ0NjYxN2MxZDBiMDU0ZTYiLCJ1bmRvIjpmYWxzZX0.8ZEWDIXrW5FQH_24l1l4TjN_N8MsuIAhrZDmv6uLyBDUwsMKEkiPaDVlqa7cd6O_yJvmzTrybIrhRPrgO2-yBQ"}','a65bed05bd03409e86bc002556c74186','716cd31c268f672a9685bb954b5c308488c31549a2cdea8066114dc31fe1b655','75a7949753dd9cf93ffd846d3cf6a49361e7fb91834a818852d13c7860d8eea7','6535292392b03f1619e03dc7aab2846b06d3c37bf9ec5de0b7976e5ca6e39b94','d1d6b4e7ef5d451c4429d6017f78549940691547ee1e34099dca627a7ad9e886eb6b6b151b9f3bffd1478b960123f03d7372f56c93b57a8c51d48912a6b79d03');
INSERT INTO "audit" VALUES(5,'2027-01-04 02:04:03.622714',1,'done','remember','{"target": "The dog is called Rex", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 1, "by": "policy", "outcome": "Remembered: The dog is called Rex"}','6732b09b08fc45081d585b542ea60588','400b0d7522355f5b65ebb11aa5601a7615d3478397b11a8fdb831587fa9281a7','6535292392b03f1619e03dc7aab2846b06d3c37bf9ec5de0b7976e5ca6e39b94','1d11cd480e51ffb0993a4e3e6630f0fb10b402ebbfc427daf82f9a97a72564cc','f438c30a6c31f881753fce4aa0a8cb6785eeebdb947fa901523e3965ee23c65597ecd82248572df116c9e5951ff53078c3224c21dcd9f659bef56e90ac42f304');
INSERT INTO "audit" VALUES(6,'2027-01-04 02:04:03.628688',1,'started','keep_lesson','{"target": "Be brief", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 2, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkwMjgyNDMsImV4cCI6MTc5OTAzMDA0MywianRpIjoiMiIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6ImtlZXBfbGVzc29uIiwiYXJncyI6ImYxYjI0OTViNTkzYzJkNGIyZGUyMzE4M2MyYjUzY2JjYzI3NzY0OGFiMzkwNzNkNjhhNzg3N2JhODJjZGRjNGUiLCJ1bmRvIjpmYWxzZX0.pKq8ft-emuqcAbVyMu-i2gwsnXvYIJyLomQUdnAzgdVmVHJxhPqNI2Z8SIpgUXfMFcKuNpFXTtnML72xRnxfCw"}','b4687dee4a42661f02db3479051614af','043bcfc6ddaf59ef1fa239255fb51b41880d393c5f51c38272d927f97a67e7d9','1d11cd480e51ffb0993a4e3e6630f0fb10b402ebbfc427daf82f9a97a72564cc','48275e39d50cadcdecadf8350f03a493d68c80187bc4fb4a40f2a8975d77a73a','8de5ba4b9600c347f56da736c9a0225c94238ddd36557c82a81e208703a80e66c42522f9076662d3a45ec1bd17d9dc0a5bec5e41edde121f1a780e0467011402');
INSERT INTO "audit" VALUES(7,'2027-01-04 02:04:03.644213',1,'done','keep_lesson','{"target": "Be brief", "where": "direct", "why": "request", "note": "see to it", "app": "memory", "agent": "main", "turn": 5, "action": 2, "by": "policy", "outcome": "Lesson kept: Be brief"}','f178cd7b5e38075d4965f104fb3bb6b0','0f5b6fb588c1c4bbed519adcbc3713a14dca70eeb649b717bb658f646cc21b19','48275e39d50cadcdecadf8350f03a493d68c80187bc4fb4a40f2a8975d77a73a','59f10a5f982d49f3c9fdbbcd9442de48c9152225cd44676bae87fddae1581a79','fdecc798d8c9095f25a26324129f9e50bb72cb0b66a70efcb2bec0efed8f6ccc982058afd1e2ddd45d7c10720bb3c1749fbb232ee7d2d19522235335c7d1ab0f');
INSERT INTO "audit" VALUES(8,'2027-01-04 22:04:04.264086',1,'asked','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 3}','a722c449857f30f75ca3dd0ad9063f4f','32c351b50b26344ae52fa2158797a8196db3e6de32d9c10082069910b942a969','59f10a5f982d49f3c9fdbbcd9442de48c9152225cd44676bae87fddae1581a79','01926ac1c65f8d6e9ec25d541d0313b506bd3a0192b9d71421477dbd47cb7191','1012048e32dc57f6c71989d78eacfd3ca42e03b0677adfb0b0a78bb8c39ea550ba5d9b046fe99f3fe5199bd45325c4b98fcc66046436af142aa5462b5e335f09');
INSERT INTO "audit" VALUES(9,'2027-01-04 22:04:04.307383',1,'approved','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 3}','3f7e82a9c081dfed74761d753f14d4d1','c2f77197051b342c900bc322988fce1345004b64f24273c3985772774b1741b9','01926ac1c65f8d6e9ec25d541d0313b506bd3a0192b9d71421477dbd47cb7191','098b0f3c6ca0f9ea753c5697a078abc2ffe45b9a0570d91cd031d37d76059511','deac10de1c05175f7a8af27e462d05d6769f43fc21c6383f0b80c5716f34ad6455cf6c1cefe8f0c3ca4fff59e0d20e3ce599967b046cdbd79a9316385005360d');
INSERT INTO "audit" VALUES(10,'2027-01-04 22:04:04.312149',1,'granted','write_file','{"target": "notes/", "where": "direct", "grant": 1}','183bd62fd725c0deb111295d61443a98','4da9de197bdf7430f0a72fd2709cd06003485b4fedb7bc8c0026f81ca26bd94b','098b0f3c6ca0f9ea753c5697a078abc2ffe45b9a0570d91cd031d37d76059511','c35b8b5ec40bc921c59a28b08d07ea266f9b879cd5e5fb00857afbbaa2be25fd','d8bd848f9a5818a262db52fdb81cec5932aa3e603c95ce43320f40a644c535fa4cda69dbdeb5fb8e2914b22055f14a6e4595ca3d9d127c6a5350b64e6f56670f');
INSERT INTO "audit" VALUES(11,'2027-01-04 22:04:04.349453',1,'started','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 3, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDQsImV4cCI6MTc5OTEwMjA0NCwianRpIjoiMyIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6IndyaXRlX2ZpbGUiLCJhcmdzIjoiMjM3M2I3MDNiYjAwYjE5YzViZTMzYmVmMDA4MjBjODFjYTI5Zjg2YzQzODRkZjE0MjNlNjViYzE4OWQzNDlkNSIsInVuZG8iOmZhbHNlfQ.5PqUngtvPs0pVqUaH44rzlfcxTPDQ09rqtDX2oMtNDy3mISpYgzaPD9hD_l0zjdpfacuZGWAsDQNzuODHPzUDA"}','61c2de22f125791ef5df5c87c1d14f3b','45ea871d7272fcbbc92f9888a09deca95c19fdce1fd1ddffbd94a4be097ee729','c35b8b5ec40bc921c59a28b08d07ea266f9b879cd5e5fb00857afbbaa2be25fd','9a6a0d81d05e310e1e7718d09342b8596317510d79e3988884d105cdd2952571','bdabb88388d078436d44b9a1158e301b418fbfb513c889926af34a5dc859fc14b97f266f4eb968815686c8e3f2a723b8f14f71d2fa6ba3060e6812fc3a595c0a');
INSERT INTO "audit" VALUES(12,'2027-01-04 22:04:04.384536',1,'done','write_file','{"target": "notes/a.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 9, "action": 3, "by": "button", "outcome": "Saved notes/a.txt."}','fa2e1e355da7c99b75cd87f87299cfef','4ba88d5479d259fe602e561eab078903dec468754d9176eb33470d78b2c01d0e','9a6a0d81d05e310e1e7718d09342b8596317510d79e3988884d105cdd2952571','3be7265a9ab3016b68d4250368f935d112387dd6d332960339dfd44a034237ae','ccbfa856014f1b3eb417980507667b145ed20ab2f5acb6606d6e266d12ffde8887c99fccc018b30da2355fd820ca32b07085ef144ebffdbde18be5c552f0e50b');
INSERT INTO "audit" VALUES(13,'2027-01-04 22:04:04.519719',1,'done','read_file','{"target": "long.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 10, "action": 4, "by": "policy"}','814891029e2f40a7518c40c7e6d8d35b','7fab5569ac954768b13138673db833c7b2c0c2b64f07c16216900d3e2daeb383','3be7265a9ab3016b68d4250368f935d112387dd6d332960339dfd44a034237ae','a7feac23ea0518c546878cab6e3181ce9060e04f719114b2dad049436540da28','095a28380415cd979177b68a75d4874ae6ea556db15ecdcac472b932a1383a9101f35a8ef964b28ae2b91345ce4ebbc2b3c427ef552d86944247a9acac995e0e');
INSERT INTO "audit" VALUES(14,'2027-01-04 22:04:04.692597',1,'done','search_documents','{"target": "all your files", "where": "direct", "why": "request", "note": "see to it", "app": "documents", "agent": "main", "turn": 11, "action": 5, "by": "policy"}','21ca46085b32e143500808b21703dae4','919d8aa4d18c7ee42570db49e42064cb6f9df6b5584836788163e645cfa64f70','a7feac23ea0518c546878cab6e3181ce9060e04f719114b2dad049436540da28','53aba704035b76f0400ea4f03ebfe5850b41dad1255dbb47451bebe702a2b84c','0295e2c785d47e33acaea1a30c948675746a5fd9570c423008676692868b0444780f43e923d1ed3ae4164690e03a0f3f3044543544b6c23269a56ee828d20204');
INSERT INTO "audit" VALUES(15,'2027-01-04 22:04:04.855416',1,'asked','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 6}','27ba3194b320b6e27e6ccb6b218a9234','c8c28140f22e37b7d526cb6717543a9a276b5ac199cd38dde4c973c1e1c22a50','53aba704035b76f0400ea4f03ebfe5850b41dad1255dbb47451bebe702a2b84c','c6a34499390a56e4eeab326815aea821a686cd7652d0130aedf42751153ecfc9','cbd88b83861d69bbbbcb735e427885aa15256bbd80d924989652e8cd6c84bc61dfafe36644d6355ea69c929ecb66385c2cb95a8c523d58c3eaa86adfd9fc5203');
INSERT INTO "audit" VALUES(16,'2027-01-04 22:04:04.888922',1,'approved','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 6}','d97544652a4a5953114c390f94018b67','88928c160bf387db0676b72405963775eada7dc14cc1af5cceba1994db082159','c6a34499390a56e4eeab326815aea821a686cd7652d0130aedf42751153ecfc9','09b50625a11bf0076712b1c9515048a35ab1e262f0ec50973834ac979c7ef9c2','e8aad0aed97336abd7bbb179d836582f3e1ead20d20fe9e46825c00f62a14ff44f00c9e5424ee14f941d3efc31cbe6400e86067510162272db361de1bc054b07');
INSERT INTO "audit" VALUES(17,'2027-01-04 22:04:04.925060',1,'started','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 6, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDQsImV4cCI6MTc5OTEwMjA0NCwianRpIjoiNiIsInN1YiI6IjEiLCJ3aHkiOiJyZXF1ZXN0Iiwibm90ZSI6InNlZSB0byBpdCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6ImFkZF9za2lsbCIsImFyZ3MiOiJmNTc4YjIwNjliOWI1MGNhOTJhMjIyNzI2NGE1ZDMxYmRlYzFhMGIyZGFjMGEzMTRhNzQ3ODQ2MjMwZTc3YTM1IiwidW5kbyI6ZmFsc2V9.AesqgfYWakOpiSb3neEyTJhKsMgyy15nzbPoRkpx8q1lUrDDGr5JIuZSxudbisSXPwPmif0HIWRe46WvK33ZBQ"}','1301da2b3866ee93c8e9ffc7a3e25417','757a787eb723dc184a97ed4efc51619745bcf79202aa1f09d5a9f029cba04c81','09b50625a11bf0076712b1c9515048a35ab1e262f0ec50973834ac979c7ef9c2','e2478636ce80a5f98633362bd83c64bff15ce471e41ff7e59e18530a01b7f38f','91e427cbe18d0bf503daeaa19af38c87f67712a2c7117b44c87acccb5541c30548a5dce65e96766abb89d5c056242f345687d2db705bc59c0a6104bf3490cc07');
INSERT INTO "audit" VALUES(18,'2027-01-04 22:04:04.943103',1,'done','add_skill','{"target": "weekly-report (reports/SKILL.md)", "where": "direct", "why": "request", "note": "see to it", "app": "skills", "agent": "main", "turn": 12, "action": 6, "by": "button", "outcome": "The skill weekly-report is set up."}','31417f1d0edbcb22bde023561ecf212c','b68cd8f4acedc6f0b772f78d446b04ca990799ec3d4798d07d9e6aed548a05f3','e2478636ce80a5f98633362bd83c64bff15ce471e41ff7e59e18530a01b7f38f','2c588edcdd1a7f74150e9e6cf2ed275abdd6c423e4ac99d1b60ae0c2530b542c','bbf4e94029df956353840fbbdba76c461b007843d0558a50411a5c08c6e6ce81a8d9144c7d6fba8af256f8851e89424bc08a2389ace6bf76f74c11b0e44a5c06');
INSERT INTO "audit" VALUES(19,'2027-01-04 22:04:05.055205',1,'asked','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 7}','23ba92e5733f4c3392ef1acf1cd090d2','36160c82adce8ce101bfd8a4fb67060e649ad4954bf96e526d08c0edf9099ec2','2c588edcdd1a7f74150e9e6cf2ed275abdd6c423e4ac99d1b60ae0c2530b542c','e0b96fc56012d42ba44a5aae40741a3efa2b81d8f5ef260c0051c681a1a680b6','b84940f00a857f3e4395cd2a28eb5b9e18eba5704cccc55271d92d4332f00a29f079c7bf1ebc885ceae249e7e36662a64f98fde4bbf2ef7ee3b3f46936e6890a');
INSERT INTO "audit" VALUES(20,'2027-01-04 22:04:05.084513',1,'approved','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 7}','7bd589423bd21ef9ba4c42eb722afde9','21ca7cf77b31f30c79042f67a2bfdbc866d744d3eca589524a4caed99a9adf27','e0b96fc56012d42ba44a5aae40741a3efa2b81d8f5ef260c0051c681a1a680b6','26baab4c72e77f8e133c3717e0068a2c5e31f6409528b6960b1748f19dc2345b','78848c47fa8fe7b2cb35a9e2860a700e913564c71b7f45fc1317826ee386cb509173dffc0992146f48e2d87f96f18e25100782405c25f1ea38b728d4e38b100d');
INSERT INTO "audit" VALUES(21,'2027-01-04 22:04:05.111112',1,'started','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 7, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDUsImV4cCI6MTc5OTEwMjA0NSwianRpIjoiNyIsInN1YiI6IjEiLCJ3aHkiOiJjb21tYW5kIiwibm90ZSI6Ii9hZ2VudCIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InNldF9hZ2VudCIsImFyZ3MiOiI4NDhjOGNmYTc1ZTYzZTFlOTMxZDQ5MmRmZGE1NWMxYTQxNjI0Nzg1YmQzZmZhZDI0MjQ4Njc5YjljMWQ4NDJmIiwidW5kbyI6ZmFsc2V9.UDOV4VJNgWn1J8HOU--42Yd6fsAlLQLWwvvf7ZUyApl-XpPKah8keJA6Rdgd0goC_zRGd4N5O1Nac-ywC3XIDw"}','c584b3926bae10895f525de6df731190','f3989bdd1028639f8f549789a24a14e9ed302a9c6ad8ff84ef23398b0d0c2319','26baab4c72e77f8e133c3717e0068a2c5e31f6409528b6960b1748f19dc2345b','13253e5f6b98b7da0df25bbfa1e7cc42f41e8826ab1c90e7674af1b7544a5dc3','32e01a0434cb3bfbd96b70f5f1e440a49801656f2a63037327734e9fbb80195dd24f79309674b3777251a9238bce3d24066a9443cea715f4edfa49fd65308701');
INSERT INTO "audit" VALUES(22,'2027-01-04 22:04:05.135056',1,'done','set_agent','{"target": "scout", "where": "direct", "why": "command", "note": "/agent", "app": "agents", "action": 7, "by": "button", "outcome": "The agent scout is ready. /agent use scout switches to it."}','d1e0ef209a4aa8eb4e25415ef5b7414d','174c93899a2e4af78f130b46ddc48f4fb77177198d02a688781fb4eb30981dca','13253e5f6b98b7da0df25bbfa1e7cc42f41e8826ab1c90e7674af1b7544a5dc3','fb8a2fbc3bebca8e37d00fb426451b37d0a512fa31bb628692f708dd20fd2068','f68ce75b3950fd60151ebe7634949ddc9e68f4f940660e45e3b78264bae0adba26883d1022ff093f9e10fd8db1245281f3f35b153c52d7ea3ccf3c150b424505');
INSERT INTO "audit" VALUES(23,'2027-01-04 22:04:05.254745',1,'asked','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 8}','01653f1600400961326e70825f118455','afa630865b687b25a20dc2f5907ef01fec7f1082ff5d02448a1283ea35bfa8da','fb8a2fbc3bebca8e37d00fb426451b37d0a512fa31bb628692f708dd20fd2068','9e0fac0c9373747f970213a1aedcc44c1076af2d11e3c63a32aa9386b75faa45','3561146290d1d6c89b5bb3260e418a43c70c1c173d78794fec47db8531d1a49bf345a9a4f24e2a5fe42230b931ee01ce000c618c3a6da457744ff8b9862c400c');
INSERT INTO "audit" VALUES(24,'2027-01-04 22:04:05.289368',1,'approved','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 8}','7ee86b97a0204cc30e35f70ec4dea24a','5d700ef9434f4b389e3d8b66b83706a50ffacc1f1600d2fd07a6548065d33ac3','9e0fac0c9373747f970213a1aedcc44c1076af2d11e3c63a32aa9386b75faa45','22622226d2d6271f50d1b1df5b0b17821f9f4998fc8cf3bd93d9141d596f63b2','527906180db95c33715b2cc48c10d2b50da28a40dce660bacd4b5665f9a25a236853b750cd26c18874b0cfc8f868cd719646d6504a1fb47740f978eabd563c06');
INSERT INTO "audit" VALUES(25,'2027-01-04 22:04:05.330987',1,'started','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 8, "by": "button", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDUsImV4cCI6MTc5OTEwMjA0NSwianRpIjoiOCIsInN1YiI6IjEiLCJ3aHkiOiJjb21tYW5kIiwibm90ZSI6Ii9ydW4gZmxvdyIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InJ1bl93b3JrZmxvdyIsImFyZ3MiOiIzY2Y0MjQyMjYxMmMwNjc0NzdjMDZkYzY5N2RhZTFlNmRhMjljMmU2NzMyMTk2MjMyMmQ0NTA3ZTI4YWZmOWE2IiwidW5kbyI6ZmFsc2V9.OznkSdL3obZV5hqHehuXejzbhq_lAE6ko8BhSWojnBqeCOWdzuoLWVEEOIFtys4ThMAqBCPwvBiRAgBHXDdsAw"}','79d0cfa059dc94bbfba07392b2d6799e','af818c8f67d0baed3fb2e16b2ae8603917a4ce222714ae0de99cfba1dde1869b','22622226d2d6271f50d1b1df5b0b17821f9f4998fc8cf3bd93d9141d596f63b2','ef4d733fde4d5654914f29808575726abff91d3a0dce6f7d22603b3709a83173','57f5246ed93dc59522f6eb67abd6178a0a276716a4bd031349680492bf8d5c7b144e51a97def1f6f2a6358c64b8430715761b1c305a0226a8703d4c57fbda908');
INSERT INTO "audit" VALUES(26,'2027-01-04 22:04:05.459625',1,'done','run_workflow','{"target": "flow", "where": "direct", "why": "command", "note": "/run flow", "app": "team", "action": 8, "by": "button", "outcome": "Task 1 has begun. /tasks shows it."}','84e891bf26b749d6122d1e2da73ce3a4','1e6a612ecd54bb3f20fe0ba9a24fefa66e99654e4ebfbce4b9be822d3ad35417','ef4d733fde4d5654914f29808575726abff91d3a0dce6f7d22603b3709a83173','31a162028078ebb29af08a5a2e1ef460610c1aae22e964071aa9d29f73d42257','863904fe496140eacf6c92d4304905ee173ef6bea8e52eb0b5604cf7a3679c6c19bf18bedbdb574378c93f3df015400bc6e8ba8e3a11e263d5842a08d670cf0d');
INSERT INTO "audit" VALUES(27,'2027-01-04 22:04:05.695911',1,'started','add_to_list','{"target": "shopping", "where": "direct", "why": "command", "note": "/list", "app": "lists", "action": 9, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDUsImV4cCI6MTc5OTEwMjA0NSwianRpIjoiOSIsInN1YiI6IjEiLCJ3aHkiOiJjb21tYW5kIiwibm90ZSI6Ii9saXN0Iiwid2hlcmUiOiJkaXJlY3QiLCJ0b29sIjoiYWRkX3RvX2xpc3QiLCJhcmdzIjoiODk3NThmODI4MTlhYmY4MmE4ODQ4YmQxMWJiMDcwZGYyY2Q2YjJhODRlNDFiYmYzOTJlOGFjMjZhNjMyOWQxNSIsInVuZG8iOmZhbHNlfQ.dNqW4RFhbGZ8t5R-OedfPIlrsKbAMeC7XlatoDVEfWF8NrxKsCra9MPahHlf3EbFjbtovuskdCo3qZ3HCRJRAg"}','2defd5db8f825f623c146ec4f0a74ee3','27275c6df5c7c46bc0b41e1f0181d045f2ecb33bcbf8b9a75ab2796301af1eeb','31a162028078ebb29af08a5a2e1ef460610c1aae22e964071aa9d29f73d42257','a210ca90a703f846d08867eaac5578c083cdbadf654abe9ab425710a21d3a06d','829e0547af2bf1b8de8fd9fdb0144c8288585916620de31b815557eec8ec13a2d12e8f7648b73b567c2cd421abd11d216705f99a2604505e3f7f5def1d84f307');
INSERT INTO "audit" VALUES(28,'2027-01-04 22:04:05.772192',1,'done','add_to_list','{"target": "shopping", "where": "direct", "why": "command", "note": "/list", "app": "lists", "action": 9, "by": "policy", "outcome": "Added to shopping: flour, yeast"}','b4a6951a25461ba8f5334247082fe674','17bd0d2ed2622d3646a47bb33817ca44034f9a98cb4636c7f36982c9c52a9b0b','a210ca90a703f846d08867eaac5578c083cdbadf654abe9ab425710a21d3a06d','aa27aab0fce182def71433749c80120aaab2eafb29ea876da8ca2bfceb1d0e2a','08581059a7ebde4aca0f79ce41e564fe8691a458a1d79967ca678af05450001995afe76717084e0af4bb09ccf533ee93999f768f73e28aec9b5a303a08d7090b');
INSERT INTO "audit" VALUES(29,'2027-01-04 22:04:06.604628',1,'blocked','send_to_cloud','{"target": "app:mail"}','6a81200e11616536bc18f862651012a5','d25178a888d6e54c72908cce2305be68b1521d0acf195719fcc01b0282f85075','aa27aab0fce182def71433749c80120aaab2eafb29ea876da8ca2bfceb1d0e2a','ed88d1b0717a17902b172ae92d8c55a104956125b3640f644d1c3bfa7126b099','79b80323af81345b67c4dcc0bb92eaf02d598f3318ffe2062aa20b98b5d1b35d314a86a4c522105618d68f1887970763e09dcdcfd83056f31df5647e51e0f501');
INSERT INTO "audit" VALUES(30,'2027-01-04 22:04:06.663825',1,'blocked','','{"target": "questions from Bob"}','8b86255e4d00d5cd115976c644714cfd','11e69f9ad6a95dc33d2a8fcfc30aede6f409be1d34d50af57710c1858bb2cc0a','ed88d1b0717a17902b172ae92d8c55a104956125b3640f644d1c3bfa7126b099','c13d790370256f6b26e8aef395fa27b2951e70727ba0d88c3d2382d70655ff80','52ed90ac3421dbd61abbb7ae6932e1125e7e8c352be38a2fbfc1d68cc5492f136ab51d6d4787944516b0bad5acaae0b3d1f0db97eabd473580bdda461241000c');
INSERT INTO "audit" VALUES(31,'2027-01-04 22:04:06.670195',1,'blocked','','{"target": "reminders from Bob"}','e453c25a4603b021bcce8b3a91566bac','bac7dc6b9e31d8761ca3ecce2c32d34f7e931ac5656b82adf849be980461d45f','c13d790370256f6b26e8aef395fa27b2951e70727ba0d88c3d2382d70655ff80','41fd3e6c262d56da14953c6b8ab950d9e8e3e8e98c81cfc8f9c3bca7801f8ffe','ff997dedf90947113e630390ffbd4a3233d27ff93d320e3aa943a9f6a962f074b784da65e75458d32168f6b02a05667531207819f36ae3fadd67f42bd302950b');
INSERT INTO "audit" VALUES(32,'2027-01-04 22:04:06.704415',1,'granted','share','{"target": "mcp.home → Bob"}','4d4563c1bf37fe42e6a8a1ab4b042955','e5ddc63a2fcb7dccd48c298e497e73693ac996341abe75a0e190138c2cede5ff','41fd3e6c262d56da14953c6b8ab950d9e8e3e8e98c81cfc8f9c3bca7801f8ffe','36e6530b917c19b6984b0822dbdf8111cb7b0f98cbb28e437815542afb02f4e1','09414d43dc237f3276d024639d2807a111535e1f942eb8f5387d86e49976c2ae3b148e45459f6d06660c148bca4190645b5faadd3e2db1b8a416ae111f5bd304');
INSERT INTO "audit" VALUES(33,'2027-01-04 22:04:06.705561',2,'granted','share','{"target": "mcp.home"}','41bb07620a764b2b80d802bc33a34f2d','93e851f1ee8e5d8b5634aa4e8da7f7c62e6da2523705a18292f5ffe800555237','36e6530b917c19b6984b0822dbdf8111cb7b0f98cbb28e437815542afb02f4e1','35f44a323cd7cc7c12ac2c2acfd459dcbc61999a5d3e578ff7f630bd5a02d6f2','9383d35652ac99902debd93c3cb1982d26bc659b09c7693d48de9098c95b811662a248b9379e293620a1e2c3636363183f11a5a26d976f06f3937729b304c80a');
INSERT INTO "audit" VALUES(34,'2027-01-04 22:04:06.748961',1,'invited','','{}','a666eb6c71fbf256829162bea2afe9b7','ecf4fbfba8aceaffc54f809ba94453052daf0f0b71c700f2c641afd5fa8f7993','35f44a323cd7cc7c12ac2c2acfd459dcbc61999a5d3e578ff7f630bd5a02d6f2','5134f88373826825d399decf4dbb3f111a34feb76f644b2615bea0c42f2aff47','a6e9a1cd669f8f63f780b207447a3608503819d334db07219a0ef1d70e352adf5e29b31796a9cc5f070dbe5944714ad485426d14cd619f726a729ac118064900');
INSERT INTO "audit" VALUES(35,'2027-01-04 22:04:06.898279',1,'done','connect_account','{"target": "safe", "where": "direct", "why": "command", "note": "/connect safe", "app": "accounts", "action": 10, "by": "policy"}','dbc90eeb5ed763c301ecc5901230bf49','be615333604cb8f6d70d87784e9e7847b3a00db16c27deb6b6c95e87474e5a00','5134f88373826825d399decf4dbb3f111a34feb76f644b2615bea0c42f2aff47','620a9748d69a487e01d09091259062101bcd28422574ef187a97dde933e98b7b','0eaa216b66c66ad4b71984eec01b7221635d8e8a7bcc01aba21a923874ff7b2d388adf0de7f938af5b001349997ec1afc1c13da5bcf214acbe4a8fcaa1d5660a');
INSERT INTO "audit" VALUES(36,'2027-01-04 22:04:07.012030',1,'blocked','','{"target": "web"}','53a6685393dd507580ac124ef4b20dc8','5ad513f8d4c321c32f3902b52de56d3e8194340b2593bd765dfbaaf84784e9f9','620a9748d69a487e01d09091259062101bcd28422574ef187a97dde933e98b7b','a4c7feb34cb3b1d32c76e9ac7234c1c0f033f63e9660f273fa43db73c2bd6db4','2ddf7fb7283991a09c6f84c7cb4db7b98f91094fc258d8254448281b9e94c9f728defae71eeda6a2ac4de8a22b82fcc332be3bed907a659fff53320e7e17d103');
INSERT INTO "audit" VALUES(37,'2027-01-04 22:04:07.739544',1,'asked','forget',NULL,'','51f6bd3fa6ee27a9dd6c200a9bff64dda64a65e6444f3fc0a4f3c25dfff1c2c1','a4c7feb34cb3b1d32c76e9ac7234c1c0f033f63e9660f273fa43db73c2bd6db4','61828bdd807d2ec3637e800e7e96e45574839014f8609d04d3435314d68babe6','bc3f7f8200fda12a2e549c21814260c1090c2684467e8e79f22be24afbf6ae93ac9951f2ffc5e270081ef0150289ce65026a1df112b1f4cd89de49fc35c7ee01');
INSERT INTO "audit" VALUES(38,'2027-01-04 22:04:07.779410',1,'approved','forget',NULL,'','d08cdcb8bf619039b8813d9bf0e640dc87726ebc08da793ea97eaaa0f325703c','61828bdd807d2ec3637e800e7e96e45574839014f8609d04d3435314d68babe6','c81907416c113890f360aef0361f74bbe1f5bec5e5304e00eecaff29deb128c7','20acd25bb67d56a7e74d5ba40d757cb06c09de3803893763114656e0028c6e91b949246eb3d0a135ec416accb3d7234a240aa2b193f3af13b0d526dd433e7009');
INSERT INTO "audit" VALUES(39,'2027-01-04 22:04:07.880327',1,'started','forget',NULL,'','0764f0ca4eeb19afba81bcd8fd98e33556c04d2bf7a5b33f28a64d8bc8b993c8','c81907416c113890f360aef0361f74bbe1f5bec5e5304e00eecaff29deb128c7','df98b97f4f8174218c938a29b6bebbb7d47adf986762c109e9277b30c2515f64','99df8098580890394e6b3ae3cdff1ce07be7a53753d163a104aa68a2ea4583a28bab3d504adc8c75a4ba6b3f395e929ef4ee1f36023b2c0f5fd8be2a9ee28f0f');
INSERT INTO "audit" VALUES(40,'2027-01-04 22:04:08.066280',1,'erased','','{"entries": [37, 38, 39]}','fc677824ff87300c780caa708ef13a30','7329c0256fe4227d071f718aa92f4516881166876c836f85c6ee3ed7a5edc16a','df98b97f4f8174218c938a29b6bebbb7d47adf986762c109e9277b30c2515f64','d76b04e6461c2506309b1ebc727ec9c9228df96042aa24a9adbe060706820fb5','af57244ceed5262579c001964d404be62b2d8bf4da83b6ce43eda38b32cdedec8d6a46c43f0d0f84f44758c510a7889eaef450e842e0e4f2a68320f4bdfaa603');
INSERT INTO "audit" VALUES(41,'2027-01-04 22:04:08.081255',1,'done','forget','{"where": "direct", "why": "command", "app": "data", "action": 11, "by": "button", "outcome": "Forgotten."}','fef843f45d76c1243bddddd515142bc8','b628cedd42967e8b8d9c5f2aecf6ecec5e25aaa1367d83ba2f9ccd2f691d2cfb','d76b04e6461c2506309b1ebc727ec9c9228df96042aa24a9adbe060706820fb5','43b5e7b65c41282a523ddb6e33c7ad0ad3456aaf9658a28d9d19ed923f502d85','429bea84debac729561e6b5a9560d102e097af1d0a4ee2906057356a3d243654bad5c6504742b19fbdba9ed057b5f9b9325d767847b7abe223ce99aa1ca1d40e');
INSERT INTO "audit" VALUES(42,'2027-01-04 22:04:08.241205',1,'started','set_reminder','{"target": "water the fern", "where": "direct", "why": "command", "note": "/remind in 2 days water the fern", "app": "reminders", "action": 12, "by": "policy", "capability": "eyJhbGciOiJFZERTQSIsInR5cCI6IkpXVCJ9.eyJpYXQiOjE3OTkxMDAyNDgsImV4cCI6MTc5OTEwMjA0OCwianRpIjoiMTIiLCJzdWIiOiIxIiwid2h5IjoiY29tbWFuZCIsIm5vdGUiOiIvcmVtaW5kIGluIDIgZGF5cyB3YXRlciB0aGUgZmVybiIsIndoZXJlIjoiZGlyZWN0IiwidG9vbCI6InNldF9yZW1pbmRlciIsImFyZ3MiOiJhYzNjOThmZjVhZjVhMTE1MzRjZGU0MTNkYmNlYzcxNGU1ZjRjMmQ0NWFiNmQ0NjZiNmM1YWY3MzNhOWIyYmQ2IiwidW5kbyI6ZmFsc2V9.1WnhrzPjKzBQjjNO8-M5zrJCTI6k_SUTdjTp0iFvkEFf-Zigx1EcEE5Q-lCkMHGO86FWH0hqsy5_XtfePZi5Cw"}','b72d17466cac1b7b1545b260a7761aed','9e3447d15c645676cedc90a2bd6575bf60de25e3849ba12066e7f67408fa6898','43b5e7b65c41282a523ddb6e33c7ad0ad3456aaf9658a28d9d19ed923f502d85','abc0c0fed368efe8ff5ca329e340b282789bbca548cb3879538363be11ff77fe','576dfe8d82af05e44c3594e1d43d9ffabc7c22b311c8aab45c0ebebc3742847c02015d16634002ea0a53ea052db07d25b8b3550d8386e6bac61f95d6ed775c0f');
INSERT INTO "audit" VALUES(43,'2027-01-04 22:04:08.267952',1,'done','set_reminder','{"target": "water the fern", "where": "direct", "why": "command", "note": "/remind in 2 days water the fern", "app": "reminders", "action": 12, "by": "policy", "outcome": "Reminder set for Thu 2027-01-07 06:04:08 (Asia/Shanghai): water the fern"}','9dc86baba818332b675fe828da2836e6','e9b2acf4801bce5b5ee95471922f31e2d7d46e6e838b9fee33424b6ea04ead8f','abc0c0fed368efe8ff5ca329e340b282789bbca548cb3879538363be11ff77fe','c549ec04822cf3b34ad504ea355a24f6b39e645fbeb079399947948091801cbf','966b6bcf6d4acd22bfdfbb85421761efea9883b2b460e5e951bee4e0572c91b8e3769e87a520206c394a71cb26c5cfd78ff51d1c5e795e3e3a21b1cf652aef09');
INSERT INTO "audit" VALUES(44,'2027-01-04 22:04:08.346039',1,'asked','write_file','{"target": "waiting.txt", "where": "direct", "why": "request", "note": "see to it", "app": "files", "agent": "main", "turn": 16, "action": 13}','995009be6f8c424a9a41c98b56135eaf','4344993b5d8acd3ebc39cda4cc76ea75c7e95893b90158433ae7ce93ecb549a6','c549ec04822cf3b34ad504ea355a24f6b39e645fbeb079399947948091801cbf','fef06b6e172bdfd94528cf09386dc8799e302b3b23e16b94e628b37ad9c81e7c','f244666363d38ebf68af2d4f26d2a5e5d74866c0f1b3033e8f1f993d0beb22a462feadede0052b195fdd06eecca6254979bd57b29e0742eb6224acfad244c704');
CREATE TABLE ban (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	app VARCHAR NOT NULL, 
	data VARCHAR NOT NULL, 
	CONSTRAINT uq_ban_person_id_app_data UNIQUE (person_id, app, data), 
	CONSTRAINT fk_ban_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "ban" VALUES(1,1,'web','');
CREATE TABLE chat (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	is_group BOOLEAN NOT NULL, 
	title VARCHAR NOT NULL, 
	admitted BOOLEAN NOT NULL, 
	has_held BOOLEAN NOT NULL, 
	keeps_days INTEGER NOT NULL, 
	CONSTRAINT uq_chat_channel_address UNIQUE (channel, address)
);
INSERT INTO "chat" VALUES(1,'telegram','1001',0,'',0,0,0);
INSERT INTO "chat" VALUES(2,'telegram','1002',0,'',0,0,0);
INSERT INTO "chat" VALUES(3,'telegram','-1005000',1,'Team',0,0,0);
CREATE TABLE chore (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	job VARCHAR NOT NULL, 
	due DATETIME NOT NULL, 
	zone VARCHAR NOT NULL, 
	mark INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	CONSTRAINT uq_chore_person_id_job UNIQUE (person_id, job), 
	CONSTRAINT fk_chore_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "chore" VALUES(1,1,'facts','2027-01-04 22:07:08.281212','Asia/Shanghai',11,0);
INSERT INTO "chore" VALUES(2,1,'night','2027-01-05 20:00:00.000000','Asia/Shanghai',3,0);
INSERT INTO "chore" VALUES(3,1,'week','2027-01-10 20:00:00.000000','Asia/Shanghai',0,0);
INSERT INTO "chore" VALUES(4,1,'digest','2027-01-05 02:00:00.000000','Asia/Shanghai',0,0);
INSERT INTO "chore" VALUES(5,2,'facts','2027-01-05 20:00:00.000000','Asia/Shanghai',6,0);
INSERT INTO "chore" VALUES(6,2,'night','2027-01-05 20:00:00.000000','Asia/Shanghai',6,0);
INSERT INTO "chore" VALUES(7,2,'week','2027-01-10 20:00:00.000000','Asia/Shanghai',0,0);
INSERT INTO "chore" VALUES(8,2,'digest','2027-01-05 02:00:00.000000','Asia/Shanghai',0,0);
CREATE TABLE connection (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	service VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	sealed BLOB NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_connection_person_id_service_name UNIQUE (person_id, service, name), 
	CONSTRAINT fk_connection_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "connection" VALUES(1,1,'safe','attic',X'3AED2FDACFBBD51EF050A3BDA3AFB56EC7E0D44FD0162785E225A2336A00C670C8536141562344ECAAE6DBC20FA610C441DE34045376B6999FE0935A8871EFCE4A7338DDC0E0790692019DC71CB0241B84CA7B1A50AC7E','2027-01-04 22:04:06.887560');
CREATE TABLE conversation (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	agent VARCHAR NOT NULL, 
	bound BOOLEAN NOT NULL, 
	for_tasks BOOLEAN NOT NULL, 
	era INTEGER NOT NULL, 
	off_record BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	CONSTRAINT uq_conversation_chat_id_topic_person_id_agent_for_tasks UNIQUE (chat_id, topic, person_id, agent, for_tasks), 
	CONSTRAINT fk_conversation_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_conversation_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "conversation" VALUES(1,1,1,'',0,'main',0,0,2,0,0);
INSERT INTO "conversation" VALUES(2,2,2,'',0,'main',0,0,0,0,0);
INSERT INTO "conversation" VALUES(3,1,3,'',1,'main',0,0,0,0,0);
INSERT INTO "conversation" VALUES(4,1,1,'',0,'main',0,1,0,0,0);
INSERT INTO "conversation" VALUES(5,1,1,'',0,'writer',0,1,0,0,0);
CREATE TABLE credentials (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	sealed BLOB NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_credentials_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
CREATE TABLE document (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	"key" VARCHAR NOT NULL, 
	folder VARCHAR NOT NULL, 
	stamp VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	passages INTEGER NOT NULL, 
	unread INTEGER NOT NULL, 
	cut BOOLEAN NOT NULL, 
	CONSTRAINT uq_document_scope_key UNIQUE (scope, "key")
);
INSERT INTO "document" VALUES(1,'person:1/documents',0,0,'[]','7416ba07b1f97ff813e98daab3b3b01c58b5e9fd56c6c35aacef6f768c095f3d','person:1','31 1798202131574092278 1798202131576645357','5eb58abb09d7de8c76b0c6c0d62628fff0a1484c63ed57edb83aee86ff3f0af6','text',1,0,0);
CREATE TABLE embedding (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	place BIGINT NOT NULL, 
	model VARCHAR NOT NULL, 
	vector BLOB NOT NULL, 
	CONSTRAINT uq_embedding_scope_place UNIQUE (scope, place)
);
CREATE TABLE episode (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	"key" VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	app VARCHAR NOT NULL, 
	speaker VARCHAR NOT NULL, 
	thread VARCHAR NOT NULL, 
	used DATETIME NOT NULL, 
	archived BOOLEAN NOT NULL, 
	pinned BOOLEAN NOT NULL, 
	place BIGINT, 
	tags JSON NOT NULL, 
	summary VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	terms BLOB NOT NULL, 
	CONSTRAINT uq_episode_scope_key UNIQUE (scope, "key"), 
	CONSTRAINT uq_episode_scope_place UNIQUE (scope, place)
);
INSERT INTO "episode" VALUES(3,'person:1',0,0,'["step:3"]','step:3','2027-01-04 02:00:03.293537','chat','Alice','1:','2027-01-04 02:00:03.293537',0,0,482922902342074369,'[]','I live in Porto','I live in Porto',X'9C29542719BAFFFFE9275E2A388DFFFF');
INSERT INTO "episode" VALUES(4,'person:1',0,0,'["step:4"]','step:4','2027-01-04 02:00:03.307470','agent','main','1:','2027-01-04 02:00:03.307470',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(5,'person:1',0,0,'["fact:1"]','fact:1','2027-01-04 02:00:03.293537','fact','','','2027-01-04 02:04:03.368021',0,1,482922902342074624,'[]','me · lives in: Porto (“I live in Porto”)','me · lives in: Porto (“I live in Porto”)',X'9C29542719BAFFFFE9275E2A388DFFFF');
INSERT INTO "episode" VALUES(6,'person:2',0,0,'["step:5"]','step:5','2027-01-04 02:04:03.397806','chat','Bob','2:','2027-01-04 02:04:03.397806',0,0,482922966766583808,'[]','我的储物柜是 4417 号','我的储物柜是 4417 号',X'8973205691E8FFFF6E5F004BE60100007FA8C578CB0A0000506763E75011000079CB1FD9E4E9FFFFB945C71B5C660000740C396C31A9FFFF');
INSERT INTO "episode" VALUES(7,'person:2',0,0,'["step:6"]','step:6','2027-01-04 02:04:03.443984','agent','main','2:','2027-01-04 02:04:03.443984',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(8,'group:3',0,0,'["person:1","step:7"]','step:7','2027-01-04 02:04:03.480984','chat','Alice','3:','2027-01-04 02:04:03.480984',0,0,482922966766583808,'[]','the printer needs toner','the printer needs toner',X'763316AE04E1FFFF228A14A54C570000B298F0B6A5700000');
INSERT INTO "episode" VALUES(9,'group:3',0,0,'["person:1","step:8"]','step:8','2027-01-04 02:04:03.502939','agent','main','3:','2027-01-04 02:04:03.502939',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(10,'person:1',0,0,'["step:9"]','step:9','2027-01-04 02:04:03.528833','chat','Alice','1:','2027-01-04 02:04:03.528833',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(11,'person:1',0,0,'["step:9"]','71a0d25dc562f8020634956f','2027-01-04 02:04:03.614543','remember','Alice','','2027-01-04 02:04:03.614543',0,1,482922966766583808,'["unasked"]','The dog is called Rex','The dog is called Rex',X'85423DCC3CECFFFF5AAC488189620000D2601527C5560000A4A0E08503210000');
INSERT INTO "episode" VALUES(12,'person:1',0,0,'["step:11"]','step:11','2027-01-04 02:04:03.663909','agent','main','1:','2027-01-04 02:04:03.663909',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(14,'person:2',0,0,'["episode:6"]','insight:6-6','2027-01-04 02:04:03.397806','insight','','','2027-01-04 22:04:03.823291',0,0,482922966766584064,'[]','Intent: Plan a trip Files changed: – Decisions: L…','Intent: Plan a trip
Files changed: –
Decisions: Lisbon
Lessons: –
Patterns: –
Open items: train',X'DCC7C0B95028000081EEA94D33C3FFFF5C61034A8D0700009F3542D361A5FFFF6C66A63CBC85FFFF19CC28EF3D260000FCE3ACD575D8FFFF8A17868DA63300005FA48A5D6C7C00008BA0ADCC769AFFFF702E540ABD2800003373AD244FFDFFFF');
INSERT INTO "episode" VALUES(15,'person:1',0,0,'["step:12"]','step:12','2027-01-04 22:04:03.854271','chat','Alice','1:','2027-01-04 22:04:03.854271',0,0,482942294119415808,'[]','0 the cat sat the cat sat the cat sat the cat sat…','0 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat',X'095F7EB214FAFFFF1E84A285E9190000ADEAB79DBFCFFFFF');
INSERT INTO "episode" VALUES(16,'person:1',0,0,'["step:13"]','step:13','2027-01-04 22:04:03.907902','agent','main','1:','2027-01-04 22:04:03.907902',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(17,'person:1',0,0,'["step:14"]','step:14','2027-01-04 22:04:03.940219','chat','Alice','1:','2027-01-04 22:04:03.940219',0,0,482942294119415809,'[]','1 the cat sat the cat sat the cat sat the cat sat…','1 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat',X'08F0AA39BCEBFFFF1E84A285E9190000ADEAB79DBFCFFFFF');
INSERT INTO "episode" VALUES(18,'person:1',0,0,'["step:15"]','step:15','2027-01-04 22:04:03.993782','agent','main','1:','2027-01-04 22:04:03.993782',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(19,'person:1',0,0,'["step:16"]','step:16','2027-01-04 22:04:04.079055','chat','Alice','1:','2027-01-04 22:04:04.079055',0,0,482942294119415810,'[]','2 the cat sat the cat sat the cat sat the cat sat…','2 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat',X'A9E76E2AE40400001E84A285E9190000ADEAB79DBFCFFFFF');
INSERT INTO "episode" VALUES(20,'person:1',0,0,'["step:17"]','step:17','2027-01-04 22:04:04.157112','agent','main','1:','2027-01-04 22:04:04.157112',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(21,'person:1',0,0,'["step:18"]','step:18','2027-01-04 22:04:04.213787','chat','Alice','1:','2027-01-04 22:04:04.213787',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(22,'person:1',0,0,'["action:3"]','action:3','2027-01-04 22:04:04.385459','files','main','','2027-01-04 22:04:04.385459',0,0,482942294387851264,'["write_file"]','Create a file: notes/a.txt. Saved notes/a.txt.','Create a file: notes/a.txt. Saved notes/a.txt.',X'ACBE7C62E32B00009F3542D361A5FFFFE90EE2E026750000BEF4763427310000235154F514480000DE35B2D462D2FFFF');
INSERT INTO "episode" VALUES(23,'person:1',0,0,'["step:20"]','step:20','2027-01-04 22:04:04.422468','agent','main','1:','2027-01-04 22:04:04.422468',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(24,'person:1',0,0,'["step:21"]','step:21','2027-01-04 22:04:04.453509','chat','Alice','1:','2027-01-04 22:04:04.453509',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(25,'person:1',1,0,'["step:23"]','step:23','2027-01-04 22:04:04.539343','agent','main','1:','2027-01-04 22:04:04.539343',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(26,'person:1',0,0,'["step:24"]','step:24','2027-01-04 22:04:04.570618','chat','Alice','1:','2027-01-04 22:04:04.570618',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(27,'person:1/documents',0,0,'["origin:1"]','1:1:0','2027-01-04 22:04:04.661364','person:1','','1','2027-01-04 22:04:04.661364',0,0,482942294387851264,'["/a"]','The boiler was serviced in May.','The boiler was serviced in May.',X'0CFAE8F11DAEFFFFDBED03490A090000AB0BA0C823E8FFFF');
INSERT INTO "episode" VALUES(28,'person:1',1,0,'["step:26"]','step:26','2027-01-04 22:04:04.710690','agent','main','1:','2027-01-04 22:04:04.710690',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(29,'person:1',0,0,'["step:27"]','step:27','2027-01-04 22:04:04.776914','chat','Alice','1:','2027-01-04 22:04:04.776914',0,0,NULL,'[]','see to it','see to it',X'');
INSERT INTO "episode" VALUES(30,'person:1',1,0,'["action:6"]','action:6','2027-01-04 22:04:04.944076','skills','main','','2027-01-04 22:04:04.944076',0,0,482942294387851520,'["add_skill"]','Set up a skill: weekly-report (reports/SKILL.md).…','Set up a skill: weekly-report (reports/SKILL.md). The skill weekly-report is set up.',X'11476D521E8DFFFFC877393DA3DBFFFFD69B70BB44E9FFFF88A35B401925000095E13AD5DED6FFFF522B5583C0DDFFFF');
INSERT INTO "episode" VALUES(31,'person:1',1,0,'["step:29"]','step:29','2027-01-04 22:04:04.982233','agent','main','1:','2027-01-04 22:04:04.982233',0,0,NULL,'[]','ok','ok',X'');
INSERT INTO "episode" VALUES(32,'person:1',0,0,'["action:7"]','action:7','2027-01-04 22:04:05.135924','agents','','','2027-01-04 22:04:05.135924',0,0,482942294656286720,'["set_agent"]','Set up an agent: scout. The agent scout is ready.…','Set up an agent: scout. The agent scout is ready. /agent use scout switches to it.',X'11476D521E8DFFFFBD03F66A4B050000B31E2C1A381400006C354BF47892FFFF0F3318A8C3D3FFFF0E87B0AE984C0000');
INSERT INTO "episode" VALUES(33,'person:1',0,0,'["action:8"]','action:8','2027-01-04 22:04:05.460476','team','','','2027-01-04 22:04:05.460476',0,0,482942294656286976,'["run_workflow"]','Run a workflow: flow. Task 1 has begun. /tasks sh…','Run a workflow: flow. Task 1 has begun. /tasks shows it.',X'C6D34B3E82A4FFFF629D7B2DFD580000134B3A45816F000043179CB8F3FCFFFF08F0AA39BCEBFFFF2216FB38F5CBFFFFF542BA338284FFFF');
INSERT INTO "episode" VALUES(34,'person:1',1,0,'["stage:1"]','task:1','2027-01-04 22:04:05.591023','team','flow','','2027-01-04 22:04:05.591023',0,0,482942294656287232,'[]','flow drafted','flow
drafted',X'134B3A45816F00002D5EAAFAC2120000');
INSERT INTO "episode" VALUES(35,'person:1',0,0,'["step:34"]','step:34','2027-01-04 22:04:08.307306','chat','Alice','1:','2027-01-04 22:04:08.307306',0,0,NULL,'[]','see to it','see to it',X'');
CREATE TABLE event (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel VARCHAR NOT NULL, 
	event VARCHAR NOT NULL, 
	lane VARCHAR NOT NULL, 
	payload BLOB, 
	handled BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_event_channel_event UNIQUE (channel, event)
);
INSERT INTO "event" VALUES(1,'telegram','42:5000','telegram:1001',NULL,1,'2027-01-04 02:00:03.099098');
INSERT INTO "event" VALUES(2,'telegram','42:5001','telegram:1001',NULL,1,'2027-01-04 02:00:03.265813');
INSERT INTO "event" VALUES(3,'telegram','42:5002','telegram:1001',NULL,1,'2027-01-04 02:00:03.285636');
INSERT INTO "event" VALUES(4,'telegram','42:5003','telegram:1002',NULL,1,'2027-01-04 02:04:03.383994');
INSERT INTO "event" VALUES(5,'telegram','42:5004','telegram:1001',NULL,1,'2027-01-04 02:04:03.459739');
INSERT INTO "event" VALUES(6,'telegram','42:5005','telegram:1001',NULL,1,'2027-01-04 02:04:03.517493');
INSERT INTO "event" VALUES(7,'telegram','42:5006','telegram:1001',NULL,1,'2027-01-04 22:04:03.838688');
INSERT INTO "event" VALUES(8,'telegram','42:5007','telegram:1001',NULL,1,'2027-01-04 22:04:03.923607');
INSERT INTO "event" VALUES(9,'telegram','42:5008','telegram:1001',NULL,1,'2027-01-04 22:04:04.061465');
INSERT INTO "event" VALUES(10,'telegram','42:5009','telegram:1001',NULL,1,'2027-01-04 22:04:04.204022');
INSERT INTO "event" VALUES(11,'telegram','42:5010','telegram:1001',NULL,1,'2027-01-04 22:04:04.288458');
INSERT INTO "event" VALUES(12,'telegram','42:5011','telegram:1001',NULL,1,'2027-01-04 22:04:04.441195');
INSERT INTO "event" VALUES(13,'telegram','42:5012','telegram:1001',NULL,1,'2027-01-04 22:04:04.558627');
INSERT INTO "event" VALUES(14,'telegram','42:5013','telegram:1001',NULL,1,'2027-01-04 22:04:04.765620');
INSERT INTO "event" VALUES(15,'telegram','42:5014','telegram:1001',NULL,1,'2027-01-04 22:04:04.876809');
INSERT INTO "event" VALUES(16,'telegram','42:5015','telegram:1001',NULL,1,'2027-01-04 22:04:04.997992');
INSERT INTO "event" VALUES(17,'telegram','42:5016','telegram:1001',NULL,1,'2027-01-04 22:04:05.027988');
INSERT INTO "event" VALUES(18,'telegram','42:5017','telegram:1001',NULL,1,'2027-01-04 22:04:05.070520');
INSERT INTO "event" VALUES(19,'telegram','42:5018','telegram:1001',NULL,1,'2027-01-04 22:04:05.166665');
INSERT INTO "event" VALUES(20,'telegram','42:5019','telegram:1001',NULL,1,'2027-01-04 22:04:05.273748');
INSERT INTO "event" VALUES(21,'telegram','42:5020','telegram:1001',NULL,1,'2027-01-04 22:04:05.659226');
INSERT INTO "event" VALUES(22,'telegram','42:5021','telegram:1001',NULL,1,'2027-01-04 22:04:05.791646');
INSERT INTO "event" VALUES(23,'telegram','42:5022','telegram:1001',NULL,1,'2027-01-04 22:04:06.581925');
INSERT INTO "event" VALUES(24,'telegram','42:5023','telegram:1001',NULL,1,'2027-01-04 22:04:06.639209');
INSERT INTO "event" VALUES(25,'telegram','42:5024','telegram:1001',NULL,1,'2027-01-04 22:04:06.687651');
INSERT INTO "event" VALUES(26,'telegram','42:5025','telegram:1001',NULL,1,'2027-01-04 22:04:06.735553');
INSERT INTO "event" VALUES(27,'telegram','42:5026','telegram:1001',NULL,1,'2027-01-04 22:04:06.763452');
INSERT INTO "event" VALUES(28,'telegram','42:5027','telegram:1001',NULL,1,'2027-01-04 22:04:06.792881');
INSERT INTO "event" VALUES(29,'telegram','42:5028','telegram:1001',NULL,1,'2027-01-04 22:04:06.831402');
INSERT INTO "event" VALUES(30,'telegram','42:5029','telegram:1001',NULL,1,'2027-01-04 22:04:06.913202');
INSERT INTO "event" VALUES(31,'telegram','42:5030','telegram:1001',NULL,1,'2027-01-04 22:04:06.958316');
INSERT INTO "event" VALUES(32,'telegram','42:5031','telegram:1001',NULL,1,'2027-01-04 22:04:06.995697');
INSERT INTO "event" VALUES(33,'telegram','42:5032','telegram:1001',NULL,1,'2027-01-04 22:04:07.513164');
INSERT INTO "event" VALUES(34,'telegram','42:5033','telegram:1001',NULL,1,'2027-01-04 22:04:07.762841');
INSERT INTO "event" VALUES(35,'telegram','42:5034','telegram:1001',NULL,1,'2027-01-04 22:04:08.136470');
INSERT INTO "event" VALUES(36,'telegram','42:5035','telegram:1001',NULL,1,'2027-01-04 22:04:08.296273');
CREATE TABLE fact (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	subject VARCHAR NOT NULL, 
	relation VARCHAR NOT NULL, 
	object VARCHAR NOT NULL, 
	quote VARCHAR NOT NULL, 
	node VARCHAR NOT NULL, 
	edge VARCHAR NOT NULL, 
	target VARCHAR NOT NULL, 
	cues VARCHAR NOT NULL, 
	span VARCHAR NOT NULL, 
	priority INTEGER NOT NULL, 
	confidence FLOAT NOT NULL, 
	hold VARCHAR NOT NULL, 
	pinned BOOLEAN NOT NULL, 
	offered BOOLEAN NOT NULL, 
	witnesses JSON NOT NULL, 
	since DATETIME NOT NULL, 
	until DATETIME, 
	used DATETIME NOT NULL
);
INSERT INTO "fact" VALUES(1,'person:1',0,0,'["episode:3"]','me','lives in','Porto','I live in Porto','me','live','porto','live','one',0,0.85,'current',0,0,'{}','2027-01-04 02:00:03.293537',NULL,'2027-01-04 02:04:03.360275');
CREATE TABLE grants (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	tool VARCHAR NOT NULL, 
	area VARCHAR NOT NULL, 
	context VARCHAR NOT NULL, 
	used DATETIME NOT NULL, 
	used_in INTEGER, 
	revoked BOOLEAN NOT NULL, 
	CONSTRAINT fk_grants_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "grants" VALUES(1,1,'write_file','notes/','direct','2027-01-04 22:04:04.309642',9,0);
CREATE TABLE invitation (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	digest VARCHAR NOT NULL, 
	for_owner BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_invitation_digest UNIQUE (digest)
);
INSERT INTO "invitation" VALUES(1,'e69d86c98f5bb7c380f536327ca3205f475f827138a49e84fcaca61306d9a914',0,'2027-01-04 22:04:06.744838');
CREATE TABLE lesson (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	author VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	about VARCHAR NOT NULL, 
	category VARCHAR NOT NULL, 
	severity VARCHAR NOT NULL, 
	use VARCHAR NOT NULL, 
	offered BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_lesson_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "lesson" VALUES(1,'person:1',0,0,'["step:9"]',1,'Alice','Be brief','x','correction','normal','active',0,'2027-01-04 02:04:03.633505');
CREATE TABLE letter (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	payload BLOB, 
	"key" VARCHAR NOT NULL, 
	about VARCHAR, 
	shown BLOB, 
	revises INTEGER, 
	message VARCHAR NOT NULL, 
	is_edit BOOLEAN NOT NULL, 
	removes VARCHAR NOT NULL, 
	parts_sent INTEGER NOT NULL, 
	stage VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_letter_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_letter_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id)
);
INSERT INTO "letter" VALUES(1,1,1,'',0,NULL,'7030603d60c3d04b2131579c',NULL,NULL,NULL,'101',0,'',1,'sent','2027-01-04 02:00:03.249833');
INSERT INTO "letter" VALUES(2,1,1,'',0,NULL,'324e13d897b9eab723aa0f8e',NULL,NULL,NULL,'103',0,'',1,'sent','2027-01-04 02:00:03.274481');
INSERT INTO "letter" VALUES(3,1,1,'',0,NULL,'83f44f1583a784d147cf0705',NULL,NULL,NULL,'105',0,'',1,'sent','2027-01-04 02:00:03.308138');
INSERT INTO "letter" VALUES(4,2,2,'',0,NULL,'a26d907927f471cc9ded5cda',NULL,NULL,NULL,'107',0,'',1,'sent','2027-01-04 02:04:03.445009');
INSERT INTO "letter" VALUES(5,1,3,'',1,NULL,'ba559741bda0de86ed47ae40',NULL,NULL,NULL,'109',0,'',1,'sent','2027-01-04 02:04:03.503843');
INSERT INTO "letter" VALUES(6,1,1,'',0,NULL,'304e93d5d105815ff9f9aca6',NULL,NULL,NULL,'111',0,'',1,'sent','2027-01-04 02:04:03.667931');
INSERT INTO "letter" VALUES(7,1,1,'',0,NULL,'0ab720bd7899d2452f6707ee',NULL,NULL,NULL,'113',0,'',1,'sent','2027-01-04 22:04:03.908940');
INSERT INTO "letter" VALUES(8,1,1,'',0,NULL,'600f93b22a82195a3c2289db',NULL,NULL,NULL,'115',0,'',1,'sent','2027-01-04 22:04:03.994700');
INSERT INTO "letter" VALUES(9,1,1,'',0,NULL,'cb52bb0d608123b46b88d3e2',NULL,NULL,NULL,'117',0,'',1,'sent','2027-01-04 22:04:04.158443');
INSERT INTO "letter" VALUES(10,1,1,'',0,NULL,'d8bf64df7569816ff15471e4','approval:1',X'DD227256535907CE6414D5A51BA8E8EC4E86F1B0C9BFF3F25E8E0C7D213EAB01271D270F9D54ACB37C2F36B5A8376DE223571617B299A0BFF483B295AC908984027EEC32087687A6EDFCAC02F4BAC706E77EF863B664C56073EC7C08C9A058D8068E7DD832DF298EC722E7E893E6BFAA57360DB27F88E0EB2FA527A9DDB27F470F8C812779745CB52AF5E77E0F0558D667618DBC839084D9262DBDD7260C70E9BA4149C4528D269B468AD372CAC42AE3C51CFEE411600C78FD41C47C37109FEA56B01BFD5E17DDF12F52CE7884E2F6058FD9FE59FFE2DEA848066F445354B02914CE0B28F4E25F566143F946AABE50AB6F57C6330FD30A7368799D957C281A52D8C84EB4C84CAC6E759711BEC8D5761F9C91F637B6CDF0CE97D6165524F59072C5755CC13CDA7278DC85D3639527D51BE71564967C30A1FFDB266CD5480A4769EFC849E33BD31F39C7E4C4B74A420125DF6198CD96D062557518E30B46BE218A850CDF1DBBDD57A0A5059DDCCC03B472C32BBEA0A9D4C0BF2F2AE8E6422C99BBCC78D81FCFE60AF9DAE018359EC7810AB076BFC15AD3D76E411095866352159C1075A9831D069BDF4E22FABA7DCCDBB56AA93353C412134E078C30294A844013D30F21931BAEBE5BF7C5',NULL,'119',0,'',1,'sent','2027-01-04 22:04:04.265597');
INSERT INTO "letter" VALUES(11,1,1,'',0,NULL,'4bc4930fe3eb68b76d9cb967',NULL,NULL,10,'119',1,'',1,'sent','2027-01-04 22:04:04.324172');
INSERT INTO "letter" VALUES(12,1,1,'',0,NULL,'ac666e6543e8c39fa4545372',NULL,NULL,10,'119',1,'',1,'sent','2027-01-04 22:04:04.388272');
INSERT INTO "letter" VALUES(13,1,1,'',0,NULL,'2911479ac27bf1fe1fcc9b63',NULL,NULL,NULL,'121',0,'',1,'sent','2027-01-04 22:04:04.423385');
INSERT INTO "letter" VALUES(14,1,1,'',0,NULL,'40882fd61a718a7ddb70e707',NULL,NULL,NULL,'123',0,'',1,'sent','2027-01-04 22:04:04.540293');
INSERT INTO "letter" VALUES(15,1,1,'',0,NULL,'9c9fb290bd482658916790fe',NULL,NULL,NULL,'125',0,'',1,'sent','2027-01-04 22:04:04.711480');
INSERT INTO "letter" VALUES(16,1,1,'',0,NULL,'a847fa310de2e817338aa144','approval:2',X'D21AE147462B1069D91C672FF03E18E99D537FAF05E96CC3486C3113992B634B18F2F5B64ACF3D8F6DB3F34171D1C4094E79242881EB7A94F5645F61807DE38C48BB3A53CD4CFE34B6A0A8F7F9F1B65D5281AE77D6B9DF91884BCB348F781853010C6C02E07775486306A325691D6568771EAB781F344BA22105F9F19EE49271C8EE65C62DF794D59C26AB9BA5387F68192EFA91580EBE54C270A28C8D058765F3DA003EDBF15CF2B37DDE6F9EFD2EE852A94132462B620129BAD3008C2A54B998EB0527014B4519E503DBCC03B887DD079BEB3548A9876FDD97A18988C0C1DC5D65BB12761E30F46744D76B5980EB2880FB712ACDCD93D5376BF16C07B6FABB4BFF2412D7A8B704446FBA081505E1E6A7896555EAF68C07DF3442B0DDE4B27DDAAC7EDCA3F9FA31995F40112E5CF3DAF78380A21ED75314843A33CC51393AE5443CBFB199BE1FBE422E5E9E89A803D67EEC82106FFAC4B2B80BA1700596379FC06F4001DAEEF58F6713731812FD37448645C0F557988CD47C1B150321E8FE55A5AD624E64BD8D0CB3DE68FFA776C60611C8088CC2F02AD42290785ABB908FFD617ACD46A63F8BFB77DF33047312BF690F0F1A0A036F49E23565FA568F791013EBC04BB8940665FF58CC8DDC9E1615C4637D6E3B018859A405BB4586F754FD9DACD8AD8C34488AC81D428F6CFB2672059B30155F0F320DB60EDDDD01C8EE5ADC3A893F850E0FC9EE3AD0FB60BC962AE21E115DACD21CB58D740E3F20C16C9FF735A021F62867693EA219FEBFAB004CDA4181DC7890F0FF1B07F0792F34AA1E550A3B1C99AD59D970725F9A56193722AF5C5F311AE994E67F87AF42DE2247D8561777AEF6A48F159EE1C31CE9CB5E9E375BA21F45D7DDA5237703D02C1C6D78895732C57AE6894F152C0F67C22CFF2F4308030C0D887341A67A5FF9E487247655DC1F08EA2F775C083095B3543084B04B014E44CA661CA2C2DD8948CDFEC4F3337820DDCF7AEF14FB18C03C0E55',NULL,'127',0,'',1,'sent','2027-01-04 22:04:04.856790');
INSERT INTO "letter" VALUES(17,1,1,'',0,NULL,'f263951a9663b938f9676316',NULL,NULL,16,'127',1,'',1,'sent','2027-01-04 22:04:04.891963');
INSERT INTO "letter" VALUES(18,1,1,'',0,NULL,'f0d043606bcec34c5fa19b84',NULL,NULL,16,'127',1,'',1,'sent','2027-01-04 22:04:04.947242');
INSERT INTO "letter" VALUES(19,1,1,'',0,NULL,'7e4f432c7d5d41b00addb040',NULL,NULL,NULL,'129',0,'',1,'sent','2027-01-04 22:04:04.983184');
INSERT INTO "letter" VALUES(20,1,1,'',0,NULL,'28423ba69be2fe7e3faccdd8',NULL,NULL,NULL,'131',0,'',1,'sent','2027-01-04 22:04:05.009263');
INSERT INTO "letter" VALUES(21,1,1,'',0,NULL,'90a0489e1c3e3e16bd8ce4a4','approval:3',X'D8A82DB02D4E8BC4B8F998B0F94BC455ADB83FF1BAF3E2DEA7255C0CBA320AFB583B3D23D136602F6B08D383707F1955AE6F9B361323AB8E4056DFEAF00676C1EF020DB5401141CF6527943E7C974F05280004DB4C13CAF808DA47FE2371BF3D7365C8384E41481C9FE04A186C225C54FA9CC96396E33C434FA6F978720F06CD505B8405CC2168DFBDD4DF9716785312B18F4012499746B0E6C82418167508AFDB88D8B53DB5A6839AD96E33475577E0A43E52939FE2DA850D0767F5C61FC06CCBB3BE3AA2AFCE5FECEA9B167257E1EA6A388CFEDFDFC30148FCB03B4401C1626C91B7BC090A48090250347C1D87CD1E1BA20576C2F90E93A3FC554DF202B1B127E5A716B8822F663F3E6203C01B752D63003F2C0B9DF5BD946FF0D4D255B8246C25CD6A2456F3446E571623C4380FEEC799493066D9B66E337E0963E5BFB2C227BEE6F5D21A244FCE2BE7C1F75BEA5341C070B24EE0B018F7DF83F8F71C00076B8B03E358F3A1A3E5635E30573D25021FB1C5AD60AC83321AC4F623AD54A7F95C833C1273FDBB63041C47111A5B8960280F200BFC6DCF7C6A9CFD46A39389A40C9F23281C4DD52360002B5D40E981FCE9B07D7EE9592909D551DCE3FDED87C1F9598F1D51A437A636D95A169CF0149CEB593DC3FB',NULL,'133',0,'',1,'sent','2027-01-04 22:04:05.056682');
INSERT INTO "letter" VALUES(22,1,1,'',0,NULL,'5be58c57bdbe9bf65ab9139d',NULL,NULL,21,'133',1,'',1,'sent','2027-01-04 22:04:05.087804');
INSERT INTO "letter" VALUES(23,1,1,'',0,NULL,'bbec6630d7a5323731c90546',NULL,NULL,21,'133',1,'',1,'sent','2027-01-04 22:04:05.139709');
INSERT INTO "letter" VALUES(24,1,1,'',0,NULL,'3f18daeb96c586c2b5be8e82','approval:4',X'7E6D834B78C7E5657D14CC713E5FA39ADF131845711B58BDA796E75F11274B2B132CB9AE4A696F8800D08F5EB8F10EE31C95DA7532A3F8656D82D0A07345C4A96E148F244A9278981B76FC23D5578AF3D6D6DDB0C701E17B4E613684A7112507199B4F241FA81AD0488E7809387E68F83DE1608F327BB53E2567C7EFE5C8201D0C2120E0CD9633F3B07FD461473DB9335AAEA4BDC77695ADCE62E1E8A3B17631388552AB1989152A2B4DA54EB2AFE3ECFFE78871A3FE0E7556710798FB12FC6DA77CB1E7F109E6461CCCA025A723CF8265860BB1E57C890CEAB3C46CC2318E77FD46FA9FD11030C5D93DD7694C1F6642ACA9F47CD18F375BE3245AB81E5945B886F389567B6C1B61134B24424B920E520724185BDA8E4CE3955DFCAB84F4A5687E1CFA95013C30A0C0731496A7A3DE54D48FF4CF92FA368CCF1AAB411ABD9EF98282955BF7088F485534531282CC0A97A6A862EF943B22976EAC0E59AEC523C01C0D3A121F08C40F4890C1496A02498BBA053798D9C576BAD7E9020EAA3DC54628774C124DEBEA6E9CB761EF',NULL,'136',0,'',1,'sent','2027-01-04 22:04:05.256389');
INSERT INTO "letter" VALUES(25,1,1,'',0,NULL,'8ac40098f591d98e2632e035',NULL,NULL,24,'136',1,'',1,'sent','2027-01-04 22:04:05.293188');
INSERT INTO "letter" VALUES(26,1,1,'',0,NULL,'3387033474ff903a6848c820','task:1:memo',X'B5E73FAF909A6EC442437D87AE879EE665D4BD8D4C4B5717D22AC3CE4DE552B20FB8D7E300A67C188231E40FF8A8C97DA232B814BCF0A70673A2327226305FDBFBE1BB92630DB7F52C28208A01288BC7F685E808F46F8D17E94A90F339BD752C7A17A5065DD1BBEC3C7F70F8D01C804E900816974B7128E42538EB7A48F9F577D47C13555E12C01EFC5D56E7483B6BB0E508E2396F2EC22AB31B630DF75C321B075C49C827AA9CD14BFEBF18D2A64FE67FF6',NULL,'138',0,'',1,'sent','2027-01-04 22:04:05.434476');
INSERT INTO "letter" VALUES(27,1,1,'',0,NULL,'b3db0a6008cab8ba2660434e','task:1',X'B9AFD71363895906C8C1426F222B86398011D03CF134617E88CA4B18E70B5BDC104750FC1FD9A7349661276275DFBCCFC9E4DB0681C7826546C82EB908998C64B0912065D6C882D48152FFF37FADABF3547DEDE160E722D404C9FBCE509B51E1F2C7A6BE3DF6A3A5D9996EB9CFC3EDE86CBCC10B4C3731696EA3A7E16B676B6603C95BA9417C72DAEF7556D05464EB4C41EA6ACEE619A19354DF0D4C9E6E5667ADC03A240FC5027DDA3E08358C4B8CDD7B101D591F39472750280CC2FE9FAC792B1482B45A3BBCE247287615C0C85887B741CC9F69D88D6F3E539C8493C698D6F021EC094B2F887E95690A50D7CD579E08A0DF4E25A6D5F1DC2DF93995851FD0DA51DB364494EBCD0337363844B556',NULL,'139',0,'',1,'sent','2027-01-04 22:04:05.452677');
INSERT INTO "letter" VALUES(28,1,1,'',0,NULL,'d1afcefa739e98c52f07e34a',NULL,NULL,24,'136',1,'',1,'sent','2027-01-04 22:04:05.463076');
INSERT INTO "letter" VALUES(29,1,1,'',0,NULL,'cc27662ae4d8444cb85c6527','task:1:memo',X'E213147C5C72F80151729679F6B5B2C14AAFAC028E9BD397B2BB70F11D493D8BB123875B5E76B3ED6CE076BC7493D8C1F685D9BF9188BD71CA858D38344B2BA0B6B68822B6FBAC58E91E0F479BF441372F8EF83E29CA3841ED92F3807466EE31BBCE2A99DB1E77C51A26F0EA91654F08B7AE7E7D02511A303AA182EBBD2A75373D004B77C3D1D13CCCE797C6AD4CBE47B7C02216FA2C9C7ED2151F621972B83E1C41BB1DC9EA169C6435DF9FC7F346C1070FDBBD0E934FFECA6E237E4CD581FE4DC517844BF358F03AA84DB28A8D63D8C2465FC5AA8492B3ECA55ACD',NULL,'140',0,'',1,'sent','2027-01-04 22:04:05.578555');
INSERT INTO "letter" VALUES(30,1,1,'',0,NULL,'7ca6a69e4d2167bad94881cd',NULL,NULL,NULL,'141',0,'',1,'sent','2027-01-04 22:04:05.588239');
INSERT INTO "letter" VALUES(31,1,1,'',0,NULL,'727c903ef3dbc676fbe42e98',NULL,NULL,27,'139',1,'',1,'sent','2027-01-04 22:04:05.596845');
INSERT INTO "letter" VALUES(32,1,1,'',0,NULL,'d886cbce4a70e43b9a1fbadc','list:person:1:1180412af43d7860',X'66A7BF4B587C48D613E55844E6BC3EC17072BB9604090550763037F955F44642CD4E0CD12CA93171674244DE8CD95CFDB32DE371BA2D21509E9F0559F0091F6F755C5FE21D5D86C982118F44B166FB9B2BBEB041564AC201D13C4E25F58D25C80CC727B8001BFE29FA55B1C49DAE32AFC10B848FE9DB104962C2626B3386576F396A0E442B4CB22110DB3CADF9B414C86849CFB92B73E20FA07F2786943B30CD361BC2730776EAFC7D7B6D719F328A07E30129D721B2A733620E27857BA0F28522F9E8F385E2809CA03DBA1B85FF735E183FE7657E19E028BEDA28E0701490812B0230AB786AFB2292FC61F59A608098EFE5AEE9FF3039EE1042019487A53C297B251F36C9D83B627561BCC23B26AA4DFFD5B8F7A421DE9B0A3ADEC44F0DEE0C1F13E7EC5924190FE15D1D85EE379B59860599E3A046B94F0C5625C8FB26CF4980',NULL,'143',0,'',1,'sent','2027-01-04 22:04:05.747515');
INSERT INTO "letter" VALUES(33,1,1,'',0,NULL,'05b55607fa9d05f6fa72a713',NULL,NULL,NULL,'144',0,'',1,'sent','2027-01-04 22:04:05.774099');
INSERT INTO "letter" VALUES(34,1,1,'',0,NULL,'6645303bc9fab35d887b84ce',NULL,NULL,NULL,'146',0,'',1,'sent','2027-01-04 22:04:06.548946');
INSERT INTO "letter" VALUES(35,1,1,'',0,NULL,'e4ab697b71f71e6fcbcc3898',NULL,NULL,NULL,'148',0,'',1,'sent','2027-01-04 22:04:06.622332');
INSERT INTO "letter" VALUES(36,1,1,'',0,NULL,'7079bf94805c5958305b40d2',NULL,NULL,NULL,'150',0,'',1,'sent','2027-01-04 22:04:06.673629');
INSERT INTO "letter" VALUES(37,2,2,'',0,NULL,'63f7f41843ef46e3b265b249',NULL,NULL,NULL,'152',0,'',1,'sent','2027-01-04 22:04:06.706651');
INSERT INTO "letter" VALUES(38,1,1,'',0,NULL,'2ecb429a9ac601a94d656c2d',NULL,NULL,NULL,'153',0,'',1,'sent','2027-01-04 22:04:06.713288');
INSERT INTO "letter" VALUES(39,1,1,'',0,NULL,'7b806f041bf8fc6af3e2c531',NULL,NULL,NULL,'155',0,'',1,'sent','2027-01-04 22:04:06.750372');
INSERT INTO "letter" VALUES(40,1,1,'',0,NULL,'68766c806f280f9c70aa9744',NULL,NULL,NULL,'157',0,'',1,'sent','2027-01-04 22:04:06.775858');
INSERT INTO "letter" VALUES(41,1,1,'',0,NULL,'0cc87ab02bab4620e4f5f758',NULL,NULL,NULL,'159',0,'',1,'sent','2027-01-04 22:04:06.813206');
INSERT INTO "letter" VALUES(42,1,1,'',0,NULL,'72165962f687b860d312cb22',NULL,NULL,NULL,'',0,'160',1,'sent','2027-01-04 22:04:06.840173');
INSERT INTO "letter" VALUES(43,1,1,'',0,NULL,'14ce79992ebdb02b4d59689e',NULL,NULL,NULL,'161',0,'',1,'sent','2027-01-04 22:04:06.842136');
INSERT INTO "letter" VALUES(44,1,1,'',0,NULL,'cdec800d5fc7805ce0e694a5',NULL,NULL,NULL,'162',0,'',1,'sent','2027-01-04 22:04:06.899865');
INSERT INTO "letter" VALUES(45,1,1,'',0,NULL,'2e7b95851b4492c18ba96b3b',NULL,NULL,NULL,'164',0,'',1,'sent','2027-01-04 22:04:06.940172');
INSERT INTO "letter" VALUES(46,1,1,'',0,NULL,'f561c7b06194fefec943c484',NULL,NULL,NULL,'164',1,'',1,'sent','2027-01-04 22:04:06.974269');
INSERT INTO "letter" VALUES(47,1,1,'',0,NULL,'8e70f148f1c1a5710894edbf',NULL,NULL,NULL,'164',1,'',1,'sent','2027-01-04 22:04:07.037289');
INSERT INTO "letter" VALUES(48,1,1,'',0,NULL,'9fc7bf4b83cccaf8d0828dab','approval:5',X'D800C16A559F2B165EF5C7A8581399A6B47DE0472D236AC1C8C3EBCB190373A606B85FC839AC8DE672ED0B199FD8A77ACD7F82BB5957BDECEB790E115F8D315BDDBE9F9DD7CB65E81718B5504F59E61207621C89EE4A4251DCC407ED4E763990D4C6F06BD04740D797C1068D1A745BAD6DF8F522D53C52855E9CEA88CDF320048D2C581B45DF92475BF37683CBFA723A321A48E73FE80B79C0A0DA7F59CA08F3EFB4C513',NULL,'168',0,'',1,'sent','2027-01-04 22:04:07.741803');
INSERT INTO "letter" VALUES(49,1,1,'',0,NULL,'202628be87cb184474816f05',NULL,NULL,48,'168',1,'',1,'sent','2027-01-04 22:04:07.784029');
INSERT INTO "letter" VALUES(50,1,1,'',0,NULL,'a9fc076ba983becae087febd',NULL,NULL,48,'168',1,'',1,'sent','2027-01-04 22:04:08.084727');
INSERT INTO "letter" VALUES(51,1,1,'',0,NULL,'5b698227c9b987c16e676424',NULL,NULL,NULL,'171',0,'',1,'sent','2027-01-04 22:04:08.269486');
INSERT INTO "letter" VALUES(52,1,1,'',0,NULL,'89db09d0757af70be95ebfe3','approval:6',X'C7A654BD8A6F3A376CC5D69718724337556FF5DB1E9BF2A9BEA13AE8434C1F74C19B38E1563C485E6407646AA240C8FB2B50A0F8FDABEA66B3EB6437DD349752AD38DC64C7C24FCCFFB77CCAF7403ABD8AABBB30CF584ABA8E9E63D645300CD00C6BFE223CD3FF363E66AA4311948C878E88336657B5889415B1DEF7409D50C4FB184FDAC4AFED79FE4751CDCFB5C3E627054E49448646858B44FAB7DBA385434259E9E80F1DAABE18FD41816E949049C947E175686158A6A49890644865A9F1E7AF6B46378AF811CD069DDF607C7E6C394042EDAAA3FF15616264CDF8556F43DDD88A3B5D949A438AE26673E75F4249FCC88B051FBA3D1DAA327D146EACBF1F9E4F82833E953286E82AA6B8D189A67841068B7E21DDB8D8745780A806F96F040D99C1AFAC463E9611A5713AF379DE1AE73807CC06602C7C2AD448F5E1679B7FD44823CE56A4599E6E92B08E8ACDA44243C9636F0D4C93D878A83DF0A78D2436075242DBEA46D674901DC5661290C82B357A459C2E1A7B4439F38501772533A123D1347FCC052D2FAE4732E9BF9F3A98A8EFC6C6B779422CCE6F259DE15FE068E1D5AA65A77A5E3AB8096C1236C4591DAF9B4D2E7CCA39328847097574C23C4B0DC81233D56234B90EFE93A82FF4060EBCA89963798FB4591DFCDA5BD99D6FAA6A98372CD26D021D67401C0115B6F8E9496580A30603F021B0C55AC689E1A5BB587DB7088B037E5A5385257269ADBDF4CCDFE14275A90895D7C54A3276C1F2A44392DBB03BA90915AE2127EF6B1DEBCAF96A0A6D44253DA1D997479A1FD31D146F08F0D0F3F0369676B3F8F8F7A8FA151E4B9802FE4E9F9C8EA6536D202ABE1DC1470954B65D3DE7626B15DB',NULL,'173',0,'',1,'sent','2027-01-04 22:04:08.347434');
CREATE TABLE link (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	digest VARCHAR NOT NULL, 
	account_id INTEGER, 
	agreed BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_link_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_link_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id), 
	CONSTRAINT fk_link_account_id FOREIGN KEY(account_id) REFERENCES account (id)
);
INSERT INTO "link" VALUES(1,1,1,'05d953eb31c4f284db9265817c06b124403a05fcad8410bfcf4749186608ad5c',NULL,0,'2027-01-04 22:04:06.775031');
CREATE TABLE list_item (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	name VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	done BOOLEAN NOT NULL, 
	added_by VARCHAR NOT NULL, 
	ticked_by VARCHAR NOT NULL, 
	removed_by VARCHAR NOT NULL, 
	removed DATETIME
);
INSERT INTO "list_item" VALUES(1,'person:1',0,0,'[]','shopping','flour',0,'3b837013b0fdfb625aa96f86','','',NULL);
INSERT INTO "list_item" VALUES(2,'person:1',0,0,'[]','shopping','yeast',0,'3b837013b0fdfb625aa96f86','','',NULL);
CREATE TABLE long_result (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	action_id INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	length INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_long_result_action_id UNIQUE (action_id), 
	CONSTRAINT fk_long_result_action_id FOREIGN KEY(action_id) REFERENCES action (id)
);
INSERT INTO "long_result" VALUES(1,4,'filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler filler ',17500,'2027-01-04 22:04:04.513870');
CREATE TABLE mark (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	subject VARCHAR NOT NULL, 
	private BOOLEAN NOT NULL, 
	CONSTRAINT uq_mark_person_id_subject UNIQUE (person_id, subject), 
	CONSTRAINT fk_mark_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "mark" VALUES(1,1,'app:mail',1);
CREATE TABLE mcp_tool (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server VARCHAR NOT NULL, 
	called VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	description VARCHAR NOT NULL, 
	parameters JSON NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	listed BOOLEAN NOT NULL, 
	effect VARCHAR, 
	CONSTRAINT uq_mcp_tool_server_called UNIQUE (server, called), 
	CONSTRAINT uq_mcp_tool_name UNIQUE (name)
);
INSERT INTO "mcp_tool" VALUES(1,'home','light','mcp_home_light','Switch a lamp.','{"type":"object","properties":{"room":{"type":"string","description":"Where the lamp stands."}}}','41c8d067c82cd8ffd32d80ac9baf1a23916ad76436e883c04f7b4a257774f9c6',1,NULL);
CREATE TABLE memo (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	task_id INTEGER NOT NULL, 
	stage_id INTEGER, 
	subject VARCHAR NOT NULL, 
	sender VARCHAR NOT NULL, 
	receiver VARCHAR NOT NULL, 
	path JSON NOT NULL, 
	party_id INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_memo_task_id FOREIGN KEY(task_id) REFERENCES task (id)
);
INSERT INTO "memo" VALUES(1,'person:1',1,0,'["stage:1"]',1,1,'task_assign','flow','Alice/writer','["flow","Alice/writer"]',1,'a: Draft.','2027-01-04 22:04:05.433207');
INSERT INTO "memo" VALUES(2,'person:1',1,0,'["stage:1"]',1,1,'task_complete','Alice/writer','flow','["Alice/writer","flow"]',1,'Conclusions: drafted
Key data: none
Constraints: none','2027-01-04 22:04:05.577180');
CREATE TABLE modelcall (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER, 
	turn_id INTEGER, 
	root_id INTEGER, 
	purpose VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	tier VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	ms INTEGER NOT NULL, 
	tokens_in INTEGER NOT NULL, 
	tokens_out INTEGER NOT NULL, 
	tokens_cached INTEGER NOT NULL, 
	dollars FLOAT, 
	outcome VARCHAR NOT NULL, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	hidden JSON NOT NULL, 
	passport VARCHAR NOT NULL, 
	CONSTRAINT fk_modelcall_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "modelcall" VALUES(1,1,1,1,'turn','main','device','2027-01-04 02:00:03.229010',7,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(2,1,2,2,'turn','main','device','2027-01-04 02:00:03.301122',3,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(3,1,NULL,NULL,'facts','main','device','2027-01-04 02:04:03.349897',6,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(4,2,3,3,'turn','main','device','2027-01-04 02:04:03.433302',5,100,20,0,0.0,'ok','person:2',0,0,'{}','');
INSERT INTO "modelcall" VALUES(5,1,4,4,'turn','main','device','2027-01-04 02:04:03.493257',5,100,20,0,0.0,'ok','group:3',0,0,'{}','');
INSERT INTO "modelcall" VALUES(6,1,5,5,'turn','main','device','2027-01-04 02:04:03.548422',9,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(7,1,5,5,'turn','main','device','2027-01-04 02:04:03.654501',5,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(8,1,NULL,NULL,'facts','main','device','2027-01-04 22:04:03.723673',10,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(9,2,NULL,NULL,'facts','main','device','2027-01-04 22:04:03.729204',10,100,20,0,0.0,'ok','person:2',0,0,'{}','');
INSERT INTO "modelcall" VALUES(10,1,NULL,NULL,'insight','main','device','2027-01-04 22:04:03.781724',13,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(11,2,NULL,NULL,'insight','main','device','2027-01-04 22:04:03.791649',17,100,20,0,0.0,'ok','person:2',0,0,'{}','');
INSERT INTO "modelcall" VALUES(12,1,6,6,'turn','main','device','2027-01-04 22:04:03.898525',5,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(13,1,7,7,'turn','main','device','2027-01-04 22:04:03.984387',5,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(14,1,NULL,NULL,'summary','main','device','2027-01-04 22:04:04.030148',6,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(15,1,8,8,'turn','main','device','2027-01-04 22:04:04.144273',5,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(16,1,NULL,NULL,'summary','main','device','2027-01-04 22:04:04.178635',6,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(17,1,9,9,'turn','main','device','2027-01-04 22:04:04.228096',5,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(18,1,9,9,'turn','main','device','2027-01-04 22:04:04.412233',6,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(19,1,10,10,'turn','main','device','2027-01-04 22:04:04.465984',4,100,20,0,0.0,'ok','person:1',0,0,'{}','');
INSERT INTO "modelcall" VALUES(20,1,10,10,'turn','main','device','2027-01-04 22:04:04.530338',5,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(21,1,11,11,'turn','main','device','2027-01-04 22:04:04.584298',5,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(22,1,11,11,'turn','main','device','2027-01-04 22:04:04.701778',4,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(23,1,NULL,NULL,'summary','main','device','2027-01-04 22:04:04.732795',8,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(24,1,12,12,'turn','main','device','2027-01-04 22:04:04.788788',5,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(25,1,12,12,'turn','main','device','2027-01-04 22:04:04.972794',5,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(26,1,14,13,'turn','main','device','2027-01-04 22:04:05.527408',11,100,20,0,0.0,'ok','person:1',1,0,'{}','');
INSERT INTO "modelcall" VALUES(27,1,16,16,'turn','main','device','2027-01-04 22:04:08.320142',4,100,20,0,0.0,'ok','person:1',1,0,'{}','');
CREATE TABLE mute (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	other_id INTEGER NOT NULL, 
	what VARCHAR NOT NULL, 
	CONSTRAINT uq_mute_person_id_other_id_what UNIQUE (person_id, other_id, what), 
	CONSTRAINT fk_mute_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_mute_other_id FOREIGN KEY(other_id) REFERENCES person (id)
);
INSERT INTO "mute" VALUES(1,1,2,'questions');
INSERT INTO "mute" VALUES(2,1,2,'reminders');
CREATE TABLE origin (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	digest VARCHAR NOT NULL, 
	CONSTRAINT uq_origin_scope_digest UNIQUE (scope, digest)
);
INSERT INTO "origin" VALUES(1,'person:1',0,0,'["step:18"]','5eb58abb09d7de8c76b0c6c0d62628fff0a1484c63ed57edb83aee86ff3f0af6');
CREATE TABLE person (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	standing VARCHAR NOT NULL, 
	via VARCHAR NOT NULL, 
	since DATETIME NOT NULL, 
	was_member BOOLEAN NOT NULL, 
	language VARCHAR NOT NULL, 
	language_chosen BOOLEAN NOT NULL, 
	zone VARCHAR NOT NULL, 
	zone_chosen BOOLEAN NOT NULL, 
	chat_id INTEGER, 
	agent VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	strategy VARCHAR NOT NULL, 
	merged_into INTEGER, 
	claim VARCHAR NOT NULL, 
	claimed DATETIME, 
	CONSTRAINT fk_person_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id), 
	CONSTRAINT fk_person_merged_into FOREIGN KEY(merged_into) REFERENCES person (id)
);
INSERT INTO "person" VALUES(1,'Alice','owner','config','2027-01-04 02:00:00.583445',1,'en',0,'Asia/Shanghai',0,1,'main','','claim',NULL,'',NULL);
INSERT INTO "person" VALUES(2,'Bob','member','config','2027-01-04 02:00:00.594088',1,'en',0,'Asia/Shanghai',0,2,'main','','claim',NULL,'',NULL);
CREATE TABLE posting (
	scope VARCHAR NOT NULL, 
	term BIGINT NOT NULL, 
	place BIGINT NOT NULL, 
	shelf INTEGER NOT NULL, 
	weight INTEGER NOT NULL, 
	CONSTRAINT pk_posting PRIMARY KEY (scope, term, place)
)
 WITHOUT ROWID

;
INSERT INTO "posting" VALUES('group:3',-34064759901322,482922966766583808,5,60);
INSERT INTO "posting" VALUES('group:3',95986698717730,482922966766583808,5,60);
INSERT INTO "posting" VALUES('group:3',123857041135794,482922966766583808,5,60);
INSERT INTO "posting" VALUES('person:1',-135780228250891,482942294656286976,16,58);
INSERT INTO "posting" VALUES('person:1',-126313605282031,482942294387851520,14,72);
INSERT INTO "posting" VALUES('person:1',-126313605282031,482942294656286720,15,72);
INSERT INTO "posting" VALUES('person:1',-126202608211991,482922902342074369,1,61);
INSERT INTO "posting" VALUES('person:1',-126202608211991,482922902342074624,3,75);
INSERT INTO "posting" VALUES('person:1',-120426784410260,482942294656286720,15,57);
INSERT INTO "posting" VALUES('person:1',-100595678850106,482942294656286976,16,73);
INSERT INTO "posting" VALUES('person:1',-99635401968225,482942294387851264,12,73);
INSERT INTO "posting" VALUES('person:1',-76857779934820,482922902342074369,1,61);
INSERT INTO "posting" VALUES('person:1',-76857779934820,482922902342074624,3,75);
INSERT INTO "posting" VALUES('person:1',-57220893305310,482942294656286976,16,58);
INSERT INTO "posting" VALUES('person:1',-53053084931411,482942294119415808,1,98);
INSERT INTO "posting" VALUES('person:1',-53053084931411,482942294119415809,1,98);
INSERT INTO "posting" VALUES('person:1',-53053084931411,482942294119415810,1,98);
INSERT INTO "posting" VALUES('person:1',-50153059633698,482942294387851264,12,58);
INSERT INTO "posting" VALUES('person:1',-48637684468977,482942294656286720,15,57);
INSERT INTO "posting" VALUES('person:1',-45222428221035,482942294387851520,14,56);
INSERT INTO "posting" VALUES('person:1',-39980823382072,482942294387851520,14,84);
INSERT INTO "posting" VALUES('person:1',-37656069854382,482942294387851520,14,56);
INSERT INTO "posting" VALUES('person:1',-24993564943402,482942294387851520,14,72);
INSERT INTO "posting" VALUES('person:1',-22281322827768,482942294119415809,1,8);
INSERT INTO "posting" VALUES('person:1',-22281322827768,482942294656286976,16,58);
INSERT INTO "posting" VALUES('person:1',-21729107950971,482922966766583808,6,60);
INSERT INTO "posting" VALUES('person:1',-6508175794423,482942294119415808,1,8);
INSERT INTO "posting" VALUES('person:1',-3351272220861,482942294656286976,16,73);
INSERT INTO "posting" VALUES('person:1',5378010965929,482942294119415810,1,8);
INSERT INTO "posting" VALUES('person:1',5821475193789,482942294656286720,15,84);
INSERT INTO "posting" VALUES('person:1',20628638424621,482942294656287232,17,61);
INSERT INTO "posting" VALUES('person:1',22231189823155,482942294656286720,15,80);
INSERT INTO "posting" VALUES('person:1',28490760094750,482942294119415808,1,98);
INSERT INTO "posting" VALUES('person:1',28490760094750,482942294119415809,1,98);
INSERT INTO "posting" VALUES('person:1',28490760094750,482942294119415810,1,98);
INSERT INTO "posting" VALUES('person:1',36299014709412,482922966766583808,6,60);
INSERT INTO "posting" VALUES('person:1',40790384157576,482942294387851520,14,80);
INSERT INTO "posting" VALUES('person:1',48255609913004,482942294387851264,12,58);
INSERT INTO "posting" VALUES('person:1',54044453696702,482942294387851264,12,73);
INSERT INTO "posting" VALUES('person:1',79254852489507,482942294387851264,12,58);
INSERT INTO "posting" VALUES('person:1',84218649544462,482942294656286720,15,57);
INSERT INTO "posting" VALUES('person:1',95404764258514,482922966766583808,6,60);
INSERT INTO "posting" VALUES('person:1',97844413046114,482942294656286976,16,73);
INSERT INTO "posting" VALUES('person:1',108342719065178,482922966766583808,6,60);
INSERT INTO "posting" VALUES('person:1',122601002912531,482942294656286976,16,58);
INSERT INTO "posting" VALUES('person:1',122601002912531,482942294656287232,17,61);
INSERT INTO "posting" VALUES('person:1',128809842118377,482942294387851264,12,73);
INSERT INTO "posting" VALUES('person:1/documents',-90031340848628,482942294387851264,13,60);
INSERT INTO "posting" VALUES('person:1/documents',-26234589279317,482942294387851264,13,60);
INSERT INTO "posting" VALUES('person:1/documents',9939779317211,482942294387851264,13,60);
INSERT INTO "posting" VALUES('person:2',-134431458826644,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-111639945961333,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-99635401968225,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-95445242540940,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',-66849862979967,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-43474369059844,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',-25764063841399,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',-24305872155783,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',-2958617119949,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',2088612421486,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',8303413518684,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',11869020858495,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',19039177107280,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',42047447288857,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',44327178913756,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',44792387219056,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',56790431963018,482922966766584064,8,57);
INSERT INTO "posting" VALUES('person:2',112545789068729,482922966766583808,4,59);
INSERT INTO "posting" VALUES('person:2',136804867679327,482922966766584064,8,57);
CREATE TABLE quiet_hours (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	starts INTEGER NOT NULL, 
	ends INTEGER NOT NULL, 
	CONSTRAINT uq_quiet_hours_person_id UNIQUE (person_id), 
	CONSTRAINT fk_quiet_hours_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "quiet_hours" VALUES(1,1,1380,420);
CREATE TABLE quota (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel VARCHAR NOT NULL, 
	month VARCHAR NOT NULL, 
	calls INTEGER NOT NULL, 
	warned BOOLEAN NOT NULL, 
	spent BOOLEAN NOT NULL, 
	CONSTRAINT uq_quota_channel_month UNIQUE (channel, month)
);
CREATE TABLE scan (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	digest VARCHAR NOT NULL, 
	page INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT uq_scan_scope_digest_page UNIQUE (scope, digest, page)
);
CREATE TABLE schedule (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	"key" VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	job JSON NOT NULL, 
	cue JSON NOT NULL, 
	rule VARCHAR NOT NULL, 
	zone VARCHAR NOT NULL, 
	due DATETIME NOT NULL, 
	status VARCHAR NOT NULL, 
	receiver_id INTEGER, 
	until_done BOOLEAN NOT NULL, 
	nudges INTEGER NOT NULL, 
	nudge_at DATETIME, 
	CONSTRAINT fk_schedule_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_schedule_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id), 
	CONSTRAINT uq_schedule_key UNIQUE ("key"), 
	CONSTRAINT fk_schedule_receiver_id FOREIGN KEY(receiver_id) REFERENCES person (id)
);
INSERT INTO "schedule" VALUES(1,'person:1',0,0,'[]',1,1,'',0,'cd66e856ca51ed3050d4c052','water the fern','{}','{}','','Asia/Shanghai','2027-01-06 22:04:08.228710','active',NULL,0,0,NULL);
CREATE TABLE share (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	resource VARCHAR NOT NULL, 
	CONSTRAINT uq_share_person_id_resource UNIQUE (person_id, resource), 
	CONSTRAINT fk_share_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "share" VALUES(1,2,'mcp.home');
CREATE TABLE shelf (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	app VARCHAR NOT NULL, 
	speaker VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	size INTEGER NOT NULL, 
	CONSTRAINT uq_shelf_scope_app_speaker_outside UNIQUE (scope, app, speaker, outside)
);
INSERT INTO "shelf" VALUES(1,'person:1','chat','Alice',0,4);
INSERT INTO "shelf" VALUES(3,'person:1','fact','',0,1);
INSERT INTO "shelf" VALUES(4,'person:2','chat','Bob',0,1);
INSERT INTO "shelf" VALUES(5,'group:3','chat','Alice',0,1);
INSERT INTO "shelf" VALUES(6,'person:1','remember','Alice',0,1);
INSERT INTO "shelf" VALUES(8,'person:2','insight','',0,1);
INSERT INTO "shelf" VALUES(12,'person:1','files','main',0,1);
INSERT INTO "shelf" VALUES(13,'person:1/documents','person:1','',0,1);
INSERT INTO "shelf" VALUES(14,'person:1','skills','main',1,1);
INSERT INTO "shelf" VALUES(15,'person:1','agents','',0,1);
INSERT INTO "shelf" VALUES(16,'person:1','team','',0,1);
INSERT INTO "shelf" VALUES(17,'person:1','team','flow',1,1);
CREATE TABLE skill (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	name VARCHAR NOT NULL, 
	description VARCHAR NOT NULL, 
	files JSON NOT NULL, 
	path VARCHAR NOT NULL, 
	version VARCHAR NOT NULL
);
INSERT INTO "skill" VALUES(1,'person:1',0,0,'["step:27"]','weekly-report','Write the team''s status update. 写周报。','{"SKILL.md":"---\nname: weekly-report\ndescription: Write the team''s status update. 写周报。\n---\n\nOpen with the three biggest wins.\n"}','reports/SKILL.md','7fe1c294e1255cabd4ea063c92fb5a122ebdca13edda3fb8e4fff7232bd4e499');
CREATE TABLE stage (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	task_id INTEGER NOT NULL, 
	parent_id INTEGER, 
	name VARCHAR NOT NULL, 
	part VARCHAR NOT NULL, 
	"plan" JSON NOT NULL, 
	progress VARCHAR NOT NULL, 
	person_id INTEGER NOT NULL, 
	agent VARCHAR NOT NULL, 
	model VARCHAR NOT NULL, 
	path JSON NOT NULL, 
	asker_id INTEGER, 
	turn_id INTEGER, 
	action_id INTEGER, 
	refused JSON NOT NULL, 
	tries INTEGER NOT NULL, 
	result JSON NOT NULL, 
	at DATETIME NOT NULL, 
	started DATETIME, 
	deadline DATETIME, 
	CONSTRAINT fk_stage_task_id FOREIGN KEY(task_id) REFERENCES task (id), 
	CONSTRAINT fk_stage_person_id FOREIGN KEY(person_id) REFERENCES person (id)
);
INSERT INTO "stage" VALUES(1,'person:1',1,0,'["task:1","step:31","step:32"]',1,NULL,'a','work','{"prompt":{"en":"Draft."},"role":"writer","skills":[],"data":[],"needs":[],"outputs":{},"deadline":null,"settle":"vote","ask":"","approve":""}','done',1,'writer','','["flow","Alice/writer"]',NULL,14,NULL,'[]',0,'{"parts":{"Conclusions":"drafted","Key data":"none","Constraints":"none"},"outputs":{},"sources":[],"gaps":[]}','2027-01-04 22:04:05.376016','2027-01-04 22:04:05.427627',NULL);
CREATE TABLE step (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	turn_id INTEGER NOT NULL, 
	from_model BOOLEAN NOT NULL, 
	text VARCHAR NOT NULL, 
	context VARCHAR NOT NULL, 
	message VARCHAR NOT NULL, 
	reasons JSON NOT NULL, 
	media JSON NOT NULL, 
	recalled JSON NOT NULL, 
	calls JSON NOT NULL, 
	replay JSON NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_step_turn_id FOREIGN KEY(turn_id) REFERENCES turn (id)
);
INSERT INTO "step" VALUES(1,'person:1',0,0,'[]',1,0,'(forgotten)','','100','[]','[]','[]','[]','{}','2027-01-04 02:00:03.137566');
INSERT INTO "step" VALUES(2,'person:1',0,0,'["step:1"]',1,1,'(forgotten)','','','[]','[]','[]','[]','{}','2027-01-04 02:00:03.245037');
INSERT INTO "step" VALUES(3,'person:1',0,0,'[]',2,0,'I live in Porto','','104','[]','[]','[]','[]','{}','2027-01-04 02:00:03.292850');
INSERT INTO "step" VALUES(4,'person:1',0,0,'["step:3"]',2,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:00:03.306718');
INSERT INTO "step" VALUES(5,'person:2',0,0,'[]',3,0,'我的储物柜是 4417 号','','106','[]','[]','[]','[]','{}','2027-01-04 02:04:03.392933');
INSERT INTO "step" VALUES(6,'person:2',0,0,'["step:5"]',3,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:04:03.442650');
INSERT INTO "step" VALUES(7,'group:3',0,0,'["person:1"]',4,0,'the printer needs toner','','108','[]','[]','[]','[]','{}','2027-01-04 02:04:03.480070');
INSERT INTO "step" VALUES(8,'group:3',0,0,'["step:7"]',4,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:04:03.501680');
INSERT INTO "step" VALUES(9,'person:1',0,0,'[]',5,0,'see to it','','110','[]','[]','[]','[]','{}','2027-01-04 02:04:03.528001');
INSERT INTO "step" VALUES(10,'person:1',0,0,'["step:9"]',5,1,'','','','[]','[]','[]','[{"id":"call_1","name":"remember","arguments":{"text":"The dog is called Rex"},"fault":"","replay":{}},{"id":"call_2","name":"keep_lesson","arguments":{"text":"Be brief","about":"x"},"fault":"","replay":{}}]','{}','2027-01-04 02:04:03.562304');
INSERT INTO "step" VALUES(11,'person:1',0,0,'["step:9","step:10","action:1","action:2"]',5,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 02:04:03.662687');
INSERT INTO "step" VALUES(12,'person:1',0,0,'[]',6,0,'0 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat','','112','[]','[]','[]','[]','{}','2027-01-04 22:04:03.848615');
INSERT INTO "step" VALUES(13,'person:1',0,0,'["step:12"]',6,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:03.906590');
INSERT INTO "step" VALUES(14,'person:1',0,0,'[]',7,0,'1 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat','','114','[]','[]','[]','[]','{}','2027-01-04 22:04:03.934479');
INSERT INTO "step" VALUES(15,'person:1',0,0,'["step:14"]',7,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:03.992462');
INSERT INTO "step" VALUES(16,'person:1',0,0,'[]',8,0,'2 the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat the cat sat','','116','[]','[]','[]','[]','{}','2027-01-04 22:04:04.073425');
INSERT INTO "step" VALUES(17,'person:1',0,0,'["step:16","episode:15"]',8,1,'ok','','','[]','[]','[{"sources":["episode:15"],"why":["words"]}]','[]','{}','2027-01-04 22:04:04.152836');
INSERT INTO "step" VALUES(18,'person:1',0,0,'[]',9,0,'see to it','','118','[]','[]','[]','[]','{}','2027-01-04 22:04:04.213032');
INSERT INTO "step" VALUES(19,'person:1',0,0,'["step:18"]',9,1,'','','','[]','[]','[]','[{"id":"call_3","name":"write_file","arguments":{"path":"notes/a.txt","content":"The boiler was serviced in May.","append":true},"fault":"","replay":{}}]','{}','2027-01-04 22:04:04.236068');
INSERT INTO "step" VALUES(20,'person:1',0,0,'["step:18","step:19","action:3"]',9,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:04.421203');
INSERT INTO "step" VALUES(21,'person:1',0,0,'[]',10,0,'see to it','','122','[]','[]','[]','[]','{}','2027-01-04 22:04:04.452769');
INSERT INTO "step" VALUES(22,'person:1',0,0,'["step:21"]',10,1,'','','','[]','[]','[]','[{"id":"call_4","name":"read_file","arguments":{"path":"long.txt"},"fault":"","replay":{}}]','{}','2027-01-04 22:04:04.473758');
INSERT INTO "step" VALUES(23,'person:1',1,0,'["step:21","step:22","action:4"]',10,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:04.538246');
INSERT INTO "step" VALUES(24,'person:1',0,0,'[]',11,0,'see to it','','124','[]','[]','[]','[]','{}','2027-01-04 22:04:04.569801');
INSERT INTO "step" VALUES(25,'person:1',1,0,'["step:24"]',11,1,'','','','[]','[]','[]','[{"id":"call_5","name":"search_documents","arguments":{"query":"boiler"},"fault":"","replay":{}}]','{}','2027-01-04 22:04:04.593115');
INSERT INTO "step" VALUES(26,'person:1',1,0,'["step:24","step:25","action:5"]',11,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:04.709633');
INSERT INTO "step" VALUES(27,'person:1',0,0,'[]',12,0,'see to it','','126','[]','[]','[]','[]','{}','2027-01-04 22:04:04.776262');
INSERT INTO "step" VALUES(28,'person:1',1,0,'["step:27"]',12,1,'','','','[]','[]','[]','[{"id":"call_6","name":"add_skill","arguments":{"path":"reports"},"fault":"","replay":{}}]','{}','2027-01-04 22:04:04.797017');
INSERT INTO "step" VALUES(29,'person:1',1,0,'["step:27","step:28","action:6"]',12,1,'ok','','','[]','[]','[]','[]','{}','2027-01-04 22:04:04.980973');
INSERT INTO "step" VALUES(30,'person:1',1,0,'["task:1"]',13,0,'/run flow','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.371326');
INSERT INTO "step" VALUES(31,'person:1',1,0,'["stage:1"]',14,0,'Draft.','[flow gives you this work. Your answer goes back there, not to the person.]
Answer under exactly these headings, in this order. Later stages see only the first three.
Conclusions: the gist, in a few sentences
Key data: the figures, names and sources that others need
Constraints: what is uncertain, or must be respected
Full text: the whole work','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.441662');
INSERT INTO "step" VALUES(32,'person:1',1,0,'["step:31"]',14,1,'Conclusions: drafted
Key data: none
Constraints: none
Full text: drafted','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.546436');
INSERT INTO "step" VALUES(33,'person:1',1,0,'["stage:1"]',15,1,'drafted','','','[]','[]','[]','[]','{}','2027-01-04 22:04:05.590746');
INSERT INTO "step" VALUES(34,'person:1',0,0,'[]',16,0,'see to it','','172','[]','[]','[]','[]','{}','2027-01-04 22:04:08.306374');
INSERT INTO "step" VALUES(35,'person:1',1,0,'["step:34"]',16,1,'','','','[]','[]','[]','[{"id":"call_7","name":"write_file","arguments":{"path":"waiting.txt","content":"approved after the upgrade","append":true},"fault":"","replay":{}}]','{}','2027-01-04 22:04:08.328239');
CREATE TABLE summary (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	conversation_id INTEGER NOT NULL, 
	era INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	CONSTRAINT uq_summary_conversation_id UNIQUE (conversation_id), 
	CONSTRAINT fk_summary_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversation (id)
);
CREATE TABLE synced (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	item VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	fate VARCHAR NOT NULL, 
	CONSTRAINT uq_synced_name UNIQUE (name)
);
INSERT INTO "synced" VALUES(1,'88fd1ac58575c63985a02837','episode:13','',0,'forgotten');
INSERT INTO "synced" VALUES(2,'cd4ebe7e638ff161d87b8f79','episode:11','92f54c7b5b4c0cc14a59d92db56b8d87',0,'kept');
INSERT INTO "synced" VALUES(3,'42b71d9c8c4121015466a20b','episode:22','1a948b45b54d3d6c0ae7dc06e93b643d',0,'kept');
INSERT INTO "synced" VALUES(4,'a3a1c5edff254e3e337fd6a5','episode:30','d939fcc6266bb4534d8299136afd9367',0,'kept');
INSERT INTO "synced" VALUES(5,'fcb15a37ec9816df6909a051','episode:32','d4c3754ea151545a28ef14df069c7366',0,'kept');
INSERT INTO "synced" VALUES(6,'4bc176a814171439aaef4789','episode:33','13a5b44f0199b251692859efddbeb0be',0,'kept');
INSERT INTO "synced" VALUES(7,'1d2ab0c21f09a770336ff275','episode:34','e2bde1b08253a3e73062f5fd1c660b4a',0,'kept');
INSERT INTO "synced" VALUES(8,'7fab1d39055c51c2329c6f01','episode:1','',0,'forgotten');
INSERT INTO "synced" VALUES(9,'b71a630cb4341f3b79cf1de9','episode:2','',0,'forgotten');
INSERT INTO "synced" VALUES(10,'37f08eaf865df89c66e27f26','episode:3','a3c2417c9cff7c5f8693d1f2a1069980',0,'kept');
INSERT INTO "synced" VALUES(11,'6994dfb3c0735b63ce6f6b3d','episode:4','e84c0b14eab8e52bf07bb9ea7694bcc2',0,'kept');
INSERT INTO "synced" VALUES(12,'0a21fdec5850fb363aaed6be','episode:10','279e5b49a809dab3ab90ad394c6b54f1',0,'kept');
INSERT INTO "synced" VALUES(13,'b1517d000df2e137e767e878','episode:12','52b71cb711a47e3140175a21a512d2b7',0,'kept');
INSERT INTO "synced" VALUES(14,'14b1c1a01c34f4fd3a4920ca','episode:15','0bea6879a6805535fdf64feaeda74b28',0,'kept');
INSERT INTO "synced" VALUES(15,'2fc2b9f881ca0dc0f6e98efd','episode:16','7499480813c1466ea28ab2458f5e4ef9',0,'kept');
INSERT INTO "synced" VALUES(16,'df019013c810104f275b7230','episode:17','9ab9b186161ba8189391b098c229af0a',0,'kept');
INSERT INTO "synced" VALUES(17,'a9d9a36eb36061105e17c578','episode:18','fcfcc351e130160892e0650585aca1d3',0,'kept');
INSERT INTO "synced" VALUES(18,'3acd42083a5efa40794abb17','episode:19','4e613c208a3751b9dbd79a9623873a5b',0,'kept');
INSERT INTO "synced" VALUES(19,'98bc89896c71b4d4f713c0a6','episode:20','6627f0d1c37e297e3d7e3858b6724c4f',0,'kept');
INSERT INTO "synced" VALUES(20,'4607f4eaa87c8574a066741d','episode:21','6e3abb4ead3a14dfa1ccfb9d4f5893cb',0,'kept');
INSERT INTO "synced" VALUES(21,'1323e5951de77559dad26e6c','episode:23','431d3f15b9616113e25839ca618d259d',0,'kept');
INSERT INTO "synced" VALUES(22,'be89a97daddc98e37239e0d5','episode:24','a1e62b0a573b85c2eb98b3242ab61028',0,'kept');
INSERT INTO "synced" VALUES(23,'dd56baf2ae924876cda61868','episode:25','08e01f71dc73c7c33b0d9042cef644be',0,'kept');
INSERT INTO "synced" VALUES(24,'79ac1dbc1e7c436ac314e115','episode:26','3c25f0b54230bbcd7de6b958ad9985c3',0,'kept');
INSERT INTO "synced" VALUES(25,'9501bcae41b5e242c253761d','episode:28','0227fae417710cf313aa216a90558d00',0,'kept');
INSERT INTO "synced" VALUES(26,'8ecdd6bd9317c60ff8be0368','episode:29','cedf81d19410023b761c8d99c410c51a',0,'kept');
INSERT INTO "synced" VALUES(27,'2db2e8af44ed24cdbd1a017d','episode:31','430fec6e5e7b2884438a3aaba32326c0',0,'kept');
INSERT INTO "synced" VALUES(28,'4e10b2c44b86212754e1fefe','fact:1','6fd233402af3588097dac2f129de34b2',0,'kept');
INSERT INTO "synced" VALUES(29,'2c57346cdff78d8078e892d4','lesson:1','20aed3dd67c730824d8f438c8f68371b',0,'kept');
CREATE TABLE task (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope VARCHAR NOT NULL, 
	outside BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	sources JSON NOT NULL, 
	person_id INTEGER NOT NULL, 
	chat_id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	in_group BOOLEAN NOT NULL, 
	turn_id INTEGER NOT NULL, 
	"key" VARCHAR, 
	title VARCHAR NOT NULL, 
	workflow VARCHAR NOT NULL, 
	inputs JSON NOT NULL, 
	strategy VARCHAR NOT NULL, 
	course VARCHAR NOT NULL, 
	own_topic BOOLEAN NOT NULL, 
	paused DATETIME, 
	at DATETIME NOT NULL, 
	ended DATETIME, 
	CONSTRAINT fk_task_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT fk_task_chat_id FOREIGN KEY(chat_id) REFERENCES chat (id), 
	CONSTRAINT uq_task_turn_id UNIQUE (turn_id), 
	CONSTRAINT fk_task_turn_id FOREIGN KEY(turn_id) REFERENCES turn (id), 
	CONSTRAINT uq_task_key UNIQUE ("key")
);
INSERT INTO "task" VALUES(1,'person:1',1,0,'[]',1,1,'',0,13,'a1b3a3909e2e7a89a0b4c583','flow','flow','{}','claim','done',0,NULL,'2027-01-04 22:04:05.359943','2027-01-04 22:04:05.582487');
CREATE TABLE tombstone (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	person_id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	rows JSON NOT NULL, 
	swept BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT fk_tombstone_person_id FOREIGN KEY(person_id) REFERENCES person (id), 
	CONSTRAINT uq_tombstone_key UNIQUE ("key")
);
INSERT INTO "tombstone" VALUES(1,1,'ee8096a67b9f23ab973885c5','["action:11","episode:1","episode:13","episode:2","step:1","step:2"]',1,'2027-01-04 22:04:08.070769');
CREATE TABLE turn (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	conversation_id INTEGER NOT NULL, 
	era INTEGER NOT NULL, 
	folded BOOLEAN NOT NULL, 
	"trigger" VARCHAR NOT NULL, 
	parent_id INTEGER, 
	root_id INTEGER, 
	phase VARCHAR NOT NULL, 
	epoch INTEGER NOT NULL, 
	counted_after INTEGER NOT NULL, 
	counted_from DATETIME NOT NULL, 
	rights JSON, 
	payer_id INTEGER, 
	model VARCHAR NOT NULL, 
	job VARCHAR NOT NULL, 
	off_record BOOLEAN NOT NULL, 
	released BOOLEAN NOT NULL, 
	beat DATETIME, 
	reason VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	ended DATETIME, 
	CONSTRAINT fk_turn_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversation (id), 
	CONSTRAINT fk_turn_parent_id FOREIGN KEY(parent_id) REFERENCES turn (id), 
	CONSTRAINT fk_turn_root_id FOREIGN KEY(root_id) REFERENCES turn (id)
);
INSERT INTO "turn" VALUES(1,1,0,0,'message',NULL,NULL,'done',2,0,'2027-01-04 02:00:03.134337','null',NULL,'','',0,0,'2027-01-04 02:00:03.174412','','2027-01-04 02:00:03.134453','2027-01-04 02:00:03.247221');
INSERT INTO "turn" VALUES(2,1,1,1,'message',NULL,NULL,'done',1,0,'2027-01-04 02:00:03.292098','null',NULL,'','',0,0,'2027-01-04 02:00:03.297032','','2027-01-04 02:00:03.292158','2027-01-04 02:00:03.307668');
INSERT INTO "turn" VALUES(3,2,0,0,'message',NULL,NULL,'done',1,0,'2027-01-04 02:04:03.392326','null',NULL,'','',0,0,'2027-01-04 02:04:03.412785','','2027-01-04 02:04:03.392383','2027-01-04 02:04:03.444289');
INSERT INTO "turn" VALUES(4,3,0,0,'message',NULL,NULL,'done',1,0,'2027-01-04 02:04:03.479039','null',NULL,'','',0,0,'2027-01-04 02:04:03.486716','','2027-01-04 02:04:03.479152','2027-01-04 02:04:03.503241');
INSERT INTO "turn" VALUES(5,1,1,1,'message',NULL,NULL,'done',1,0,'2027-01-04 02:04:03.524936','null',NULL,'','',0,0,'2027-01-04 02:04:03.533064','','2027-01-04 02:04:03.525040','2027-01-04 02:04:03.664233');
INSERT INTO "turn" VALUES(6,1,1,1,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:03.847684','null',NULL,'','',0,0,'2027-01-04 22:04:03.863111','','2027-01-04 22:04:03.847791','2027-01-04 22:04:03.908220');
INSERT INTO "turn" VALUES(7,1,1,1,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:03.933487','null',NULL,'','',0,0,'2027-01-04 22:04:03.949001','','2027-01-04 22:04:03.933591','2027-01-04 22:04:03.994104');
INSERT INTO "turn" VALUES(8,1,1,1,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:04.072501','null',NULL,'','',0,0,'2027-01-04 22:04:04.099809','','2027-01-04 22:04:04.072586','2027-01-04 22:04:04.157504');
INSERT INTO "turn" VALUES(9,1,1,1,'message',NULL,NULL,'done',2,0,'2027-01-04 22:04:04.212077','null',NULL,'','',0,0,'2027-01-04 22:04:04.404460','','2027-01-04 22:04:04.212172','2027-01-04 22:04:04.422762');
INSERT INTO "turn" VALUES(10,1,1,1,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:04.451874','null',NULL,'','',0,0,'2027-01-04 22:04:04.458277','','2027-01-04 22:04:04.451982','2027-01-04 22:04:04.539639');
INSERT INTO "turn" VALUES(11,1,1,0,'message',NULL,NULL,'done',1,0,'2027-01-04 22:04:04.568807','null',NULL,'','',0,0,'2027-01-04 22:04:04.575118','','2027-01-04 22:04:04.568943','2027-01-04 22:04:04.710974');
INSERT INTO "turn" VALUES(12,1,1,0,'message',NULL,NULL,'done',2,0,'2027-01-04 22:04:04.775383','null',NULL,'','',0,0,'2027-01-04 22:04:04.963770','','2027-01-04 22:04:04.775468','2027-01-04 22:04:04.982545');
INSERT INTO "turn" VALUES(13,4,0,0,'workflow',NULL,NULL,'done',0,0,'2027-01-04 22:04:05.358670','null',NULL,'','',0,0,NULL,'','2027-01-04 22:04:05.358796','2027-01-04 22:04:05.582577');
INSERT INTO "turn" VALUES(14,5,0,0,'task',13,13,'done',1,0,'2027-01-04 22:04:05.440626','null',NULL,'','',0,0,'2027-01-04 22:04:05.491988','','2027-01-04 22:04:05.440721','2027-01-04 22:04:05.549284');
INSERT INTO "turn" VALUES(15,1,2,0,'report',NULL,NULL,'done',0,0,'2027-01-04 22:04:05.589435','null',NULL,'','',0,0,NULL,'','2027-01-04 22:04:05.589525','2027-01-04 22:04:05.590171');
INSERT INTO "turn" VALUES(16,1,2,0,'message',NULL,NULL,'waiting',1,0,'2027-01-04 22:04:08.305329','null',NULL,'','',0,0,'2027-01-04 22:04:08.312212','','2027-01-04 22:04:08.305411',NULL);
CREATE INDEX ix_audit_person_id ON audit (person_id);
CREATE INDEX ix_event_waiting ON event (handled, lane);
CREATE INDEX ix_account_person_id ON account (person_id);
CREATE INDEX ix_action_person_id ON action (person_id);
CREATE INDEX ix_action_state ON action (state);
CREATE INDEX ix_action_approval_id ON action (approval_id);
CREATE INDEX ix_action_batch ON action (batch);
CREATE INDEX ix_action_turn_id ON action (turn_id);
CREATE INDEX ix_approval_person_id ON approval (person_id);
CREATE INDEX ix_approval_waiting ON approval (is_open, expires);
CREATE INDEX ix_connection_name ON connection (name);
CREATE INDEX ix_conversation_person_id ON conversation (person_id);
CREATE INDEX ix_grants_person_id ON grants (person_id);
CREATE INDEX ix_letter_about ON letter (about);
CREATE INDEX ix_letter_revises ON letter (revises);
CREATE INDEX ix_letter_waiting ON letter (stage, chat_id);
CREATE INDEX ix_letter_person_id ON letter (person_id);
CREATE INDEX ix_modelcall_person_id_at ON modelcall (person_id, at);
CREATE INDEX ix_modelcall_turn_id ON modelcall (turn_id);
CREATE INDEX ix_modelcall_root_id ON modelcall (root_id);
CREATE INDEX ix_schedule_person_id ON schedule (person_id);
CREATE INDEX ix_schedule_due ON schedule (status, due);
CREATE INDEX ix_schedule_nudge_at ON schedule (nudge_at);
CREATE INDEX ix_link_digest ON link (digest);
CREATE INDEX ix_long_result_at ON long_result (at);
CREATE INDEX ix_turn_conversation_id_era_folded ON turn (conversation_id, era, folded);
CREATE INDEX ix_turn_root_id ON turn (root_id);
CREATE INDEX ix_turn_live ON turn (phase, conversation_id);
CREATE INDEX ix_turn_job ON turn (job);
CREATE INDEX ix_step_turn_id ON step (turn_id);
CREATE INDEX ix_episode_scope_at ON episode (scope, at);
CREATE INDEX ix_episode_scope_thread_at ON episode (scope, thread, at);
CREATE INDEX ix_embedding_scope ON embedding (scope);
CREATE INDEX ix_fact_scope_hold_priority ON fact (scope, hold, priority);
CREATE INDEX ix_fact_scope_node ON fact (scope, node);
CREATE INDEX ix_chore_due ON chore (due);
CREATE INDEX ix_lesson_scope_use ON lesson (scope, use);
CREATE INDEX ix_task_course_chat_id ON task (course, chat_id);
CREATE INDEX ix_task_person_id ON task (person_id);
CREATE INDEX ix_memo_task_id ON memo (task_id);
CREATE INDEX ix_stage_task_id ON stage (task_id);
CREATE INDEX ix_stage_progress_person_id ON stage (progress, person_id);
CREATE INDEX ix_stage_turn_id ON stage (turn_id);
CREATE INDEX ix_stage_person_id ON stage (person_id);
CREATE INDEX ix_list_item_list ON list_item (scope, name);
CREATE INDEX ix_scan_at ON scan (at);
CREATE INDEX ix_skill_scope ON skill (scope);
CREATE INDEX ix_synced_item ON synced (item);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('chat',3);
INSERT INTO "sqlite_sequence" VALUES('person',2);
INSERT INTO "sqlite_sequence" VALUES('account',2);
INSERT INTO "sqlite_sequence" VALUES('audit',44);
INSERT INTO "sqlite_sequence" VALUES('chore',8);
INSERT INTO "sqlite_sequence" VALUES('mcp_tool',1);
INSERT INTO "sqlite_sequence" VALUES('event',36);
INSERT INTO "sqlite_sequence" VALUES('conversation',5);
INSERT INTO "sqlite_sequence" VALUES('turn',16);
INSERT INTO "sqlite_sequence" VALUES('step',35);
INSERT INTO "sqlite_sequence" VALUES('episode',35);
INSERT INTO "sqlite_sequence" VALUES('shelf',19);
INSERT INTO "sqlite_sequence" VALUES('modelcall',27);
INSERT INTO "sqlite_sequence" VALUES('letter',52);
INSERT INTO "sqlite_sequence" VALUES('fact',1);
INSERT INTO "sqlite_sequence" VALUES('action',13);
INSERT INTO "sqlite_sequence" VALUES('lesson',1);
INSERT INTO "sqlite_sequence" VALUES('summary',3);
INSERT INTO "sqlite_sequence" VALUES('approval',6);
INSERT INTO "sqlite_sequence" VALUES('grants',1);
INSERT INTO "sqlite_sequence" VALUES('origin',1);
INSERT INTO "sqlite_sequence" VALUES('long_result',1);
INSERT INTO "sqlite_sequence" VALUES('document',1);
INSERT INTO "sqlite_sequence" VALUES('skill',1);
INSERT INTO "sqlite_sequence" VALUES('agent',1);
INSERT INTO "sqlite_sequence" VALUES('task',1);
INSERT INTO "sqlite_sequence" VALUES('stage',1);
INSERT INTO "sqlite_sequence" VALUES('memo',2);
INSERT INTO "sqlite_sequence" VALUES('artefact',1);
INSERT INTO "sqlite_sequence" VALUES('list_item',2);
INSERT INTO "sqlite_sequence" VALUES('quiet_hours',1);
INSERT INTO "sqlite_sequence" VALUES('mark',1);
INSERT INTO "sqlite_sequence" VALUES('mute',2);
INSERT INTO "sqlite_sequence" VALUES('share',1);
INSERT INTO "sqlite_sequence" VALUES('invitation',1);
INSERT INTO "sqlite_sequence" VALUES('link',1);
INSERT INTO "sqlite_sequence" VALUES('credentials',1);
INSERT INTO "sqlite_sequence" VALUES('connection',1);
INSERT INTO "sqlite_sequence" VALUES('ban',1);
INSERT INTO "sqlite_sequence" VALUES('synced',29);
INSERT INTO "sqlite_sequence" VALUES('tombstone',1);
INSERT INTO "sqlite_sequence" VALUES('schedule',1);
COMMIT;
